"""The words that state a rule. If no clause takes one of them, its sentence has not been understood.

All other words are taken for colour. A look-ahead or look-behind lets an everyday use of a word through.
"""

_NUMBERS = (
    r"[a-z]*\d\w*|twice|two|three|four|five|six|half|halv\w+|doubl\w+|triple|both|first|second|once|number"
)
_PROVISOS = (
    r"if|unless|until|while|whenever|during|long as|only|except|instead|but|not(?! unlike)|no|nor|cannot"
    r"|never|without|already|again|additional\w*|in addition to|alternatively|otherwise|extra|further"
    r"|against|per|equal|must|choos\w+|choice|following|see|stacks?|more than|fewer|larger|smaller"
)
_TERMS = (
    r"saves?|dc|ac|hd|hp|cm[bd]|checks?|rolls?|bonus\w*|penalt\w+|modifiers?|chance|levels?|scores?|feats?"
    r"|rounds?|turns?|actions?|minutes?|hours?|days?|permanent\w*|sizes?|adjacent|squares?|reach|range|radius"
    r"|(?<!surprising )(?<!incredible )speed|spells?|cast\w*|damage[ds]?|critical\w*|nonlethal"
    r"|expend\w*|spend\w*|costs?|uses? of|mythic|points?(?! of contact)"
)
_CHANGES = (
    r"heal\w*|drain\w*+(?! away)|bleed\w*|immun\w+|resist\w*|vulnerab\w+|negat\w+|ignor\w+|gains?|grant\w*"
    r"|los[et]s?|reduc\w+|increas\w+|prevent\w*|suppress\w*|treat\w*|functions?|works?|acts?|counts?|remov\w+"
    r"|ends?|(?<!the )lasts?|persists?|remains?|continu\w+|automatic\w* (?:hit|fail|succe|confirm)\w*"
    r"|exposed|contracts?|infect(?! the minds)\w*|infest(?:s|ed|ing)?|transform\w*|possess(?:ed|ion|ing)"
    r"|control\w*|d(?:ie|ies|ead|ying)|kill\w*|slain|destroy\w*|drown\w*|suffocat\w+|summon\w*"
)
_MOVES = (
    r"grab\w*|grappl\w+|pin(?:s|ned)?|trip\w*|bull rush\w*|charg(?:e|es|ing)|swallow\w*|constrict\w*|flank\w*"
    r"|push\w*|pull\w*+(?! its)|knock\w*|thrown(?! as)|teleport\w*|moves?|movement|flee\w*|approach\w*"
)
_STATES = (
    r"invisib\w+|conceal\w*|cover|incorporeal|ethereal|helpless|flat-footed|surprise\w*|cursed?"
    r"|poison(?:s|ed)?|disease[ds]?|subject(?:ed)? to|affected as|suffer\w*|afflicted"
    r"|captivated|entranced|enthralled|charm\w*|dominat\w+|unable|unconscious|broken"
)
_WHOM = (
    r"good|evil|lawful|chaotic|humanoids?|animals?|undead|outsiders?|allies|ally|willing|sleeping|mindless"
    r"|intelligent|sane|flying|airborne|metal|weapons?|armor|objects?|items?|wield\w*|carr\w+"
)
_OCCASIONS = (
    r"unarmed|(?:that|who) (?:strikes|hits|attacks)|striking|attacking|touching|touches|contacts"
    r"|(?:in|into|on) contact|in \w+ form|normal form|enters?|leaves? the|terrain|underwater"
    r"|darkness|sunlight|daylight|dim light(?! in)|bright light"
)
RULE_WORDS = "|".join((_NUMBERS, _PROVISOS, _TERMS, _CHANGES, _MOVES, _STATES, _WHOM, _OCCASIONS))
