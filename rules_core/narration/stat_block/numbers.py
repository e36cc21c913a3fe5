"""A combatant's armour, saves and attacks as they now stand.

Each number is asked of the rule that plays it, against a foe with no traits or conditions.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from rules_core.attack.armour import Threat
from rules_core.attack.blows import UNLISTED
from rules_core.attack.checks import manoeuvre, saving_throw
from rules_core.attack.matchup import Matchup, matchup_for
from rules_core.attack.profile import Profile, changed, profile_for
from rules_core.encounter import Combatant, Rules, read_combatant
from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Save
from rules_core.encounter.known.names import name_for
from rules_core.encounter.wording import describe_effects, signed
from rules_core.fight.ammunition import shots_left
from rules_core.fight.resolve.reports import shown_ac
from rules_core.fight.round.placing import routines_owed
from rules_core.fight.state import Fight, Fighter
from rules_core.formats.abilities_shown import when_it_rides
from rules_core.formats.rounds import Blows, attack_in_words, blows_by_attack
from rules_core.ground.pace import PACES
from rules_core.narration.card import prospect
from rules_core.narration.effect_lines import title
from rules_core.narration.stat_block.shapes import Figure, StatRow
from rules_core.narration.wording import listed, minus
from rules_core.words import say


@lru_cache(maxsize=8)
def _plain_foe(rules: Rules) -> Profile:
    return profile_for(read_combatant({"name": "-", "ac": 10, "hp": 1}, game=rules.game), rules, False)


def figures(fight: Fight, fighter: Fighter, lang: str) -> list[list[Figure]]:
    """In groups: its armour, its saves, CMB and CMD, and the rest."""
    now = fighter.profile
    usual = changed(now, conditions=(), chosen_stances=(), losses=(), flat_footed=False, exposed=0)
    pairs = zip(_groups(fight, now, lang), _groups(fight, usual, lang), strict=True)
    return [_compared(group, usual_group, lang) for group, usual_group in pairs if group]


def _compared(now: dict[str, str], usual: dict[str, str], lang: str) -> list[Figure]:
    found: list[Figure] = []
    for label, value in now.items():
        found.append({"label": label, "value": value})
        if usual.get(label, value) != value:
            found[-1]["usual"] = say("block.usual", lang, value=usual[label])
    return found


def _groups(fight: Fight, profile: Profile, lang: str) -> list[dict[str, str]]:
    def labelled(values: dict[str, str]) -> dict[str, str]:
        return {say(f"block.{key}", lang): value for key, value in values.items()}

    pathfinder = "pathfinder" in (profile.rules.game, profile.entry.game)
    return [
        labelled(_armour(profile, pathfinder)),
        _saves(profile, lang),
        labelled({"cmb": signed(_cmb(profile)), "cmd": minus(_cmd(profile))} if pathfinder else {}),
        labelled(_pace_and_morale(fight, profile)),
    ]


def _armour(profile: Profile, pathfinder: bool) -> dict[str, str]:
    def ac(threat: Threat) -> str:
        return minus(shown_ac(profile.rules, profile.ac_against(threat, profile.influences)))

    entry, found = profile.entry, {"ac": ac(Threat())}
    if pathfinder or entry.touch_ac != entry.ac:
        found["touch_ac"] = ac(Threat(touch=True))
    if pathfinder or entry.flat_footed_ac != entry.ac:
        found["flat_footed_ac"] = ac(Threat(unseen=True))
    for key, missile in (("melee_ac", False), ("missile_ac", True)):
        if ac(Threat(missile)) != found["ac"]:
            found[key] = ac(Threat(missile))
    return found


def _pace_and_morale(fight: Fight, profile: Profile) -> dict[str, str]:
    entry, rules = profile.entry, profile.rules
    found = {"init": signed(entry.init)} if rules.initiative == "individual" else {}
    move, fly = entry.speeds_in(rules.game)
    if move is not None or fight.ground:
        found["move"] = str(profile.paced(PACES[rules.game].usual_speed if move is None else move))
    if profile.flies:
        found["fly"] = str(profile.paced(fly))
    if entry.morale:
        found["morale"] = str(entry.morale)
    return found


def _cmb(profile: Profile, name: str = "") -> int:
    return manoeuvre(profile, _plain_foe(profile.rules), name).bonus


def _cmd(profile: Profile, name: str = "") -> int:
    return manoeuvre(_plain_foe(profile.rules), profile, name).target


def with_manoeuvres_now(profile: Profile) -> Combatant:
    """Its entry, with the present CMB and CMD for each manoeuvre that has numbers of its own."""
    entry = profile.entry
    return replace(
        entry,
        cmb_for={name: _cmb(profile, name) for name in entry.cmb_for},
        cmd_against={name: _cmd(profile, name) for name in entry.cmd_against},
    )


def _saves(profile: Profile, lang: str) -> dict[str, str]:
    """Pathfinder's bonuses, or the number that the die must reach."""
    saves, found = profile.entry.saves, {}
    for column in saves.numbers():
        _, check = saving_throw(profile, Save(column))
        number = signed(check.bonus) if saves.bonuses else minus(check.target - check.bonus)
        found[name_for("save", column, lang)] = number
    return found


def attack_rows(fight: Fight, fighter: Fighter, lang: str) -> Iterator[StatRow]:
    """The weapons in hand, what it keeps for a rake, a hold or a charge, and then each other way to fight."""
    in_hand = fighter.profile.arms
    for arms in sorted(range(len(fighter.entry.arms)), key=lambda arms: arms != in_hand):
        profile = changed(fighter.profile, arms=arms, empty=())
        loadout = profile.loadout
        by_attack = blows_by_attack(loadout)
        for blow in (*loadout.rake, *loadout.worrying, *loadout.charge) if arms == in_hand else ():
            if blow.attack.when:
                # The charge's own bonus is not part of the attack.
                bare = blow.plus("", -dict(blow.modifiers).get("charge", 0))
                by_attack.setdefault(blow.attack, []).append((bare, Fraction(1)))
        by_attack.pop(UNLISTED, None)
        for place, blows in enumerate(by_attack.values()):
            row = _attack_row(fight, fighter, _matchups(profile, blows, first=place == 0), blows, lang)
            if arms != in_hand and place == 0:
                row["label"] = say("import.attack.or", lang, attacks=row["label"])
            yield row


def against_its_target(fight: Fight, fighter: Fighter, lang: str) -> Iterator[StatRow]:
    """What this round's full attack needs against the foe that it is fighting."""
    foes = fighter.side.foes
    target = fighter.target if fighter.target in foes else next(iter(foes), None)
    owed = tuple(
        blow for routine in routines_owed(fighter) for blow in routine if blow.attack is not UNLISTED
    )
    if target and owed and fighter.standing:
        needs = " · ".join(dict.fromkeys(prospect(fight, fighter, owed, target, lang)))
        yield {"label": "", "text": "", "more": [say("block.against", lang, name=target.name, needs=needs)]}


def _matchups(profile: Profile, blows: Blows, first: bool) -> list[Matchup]:
    """True strike and its like are spent on the first roll."""
    lasting = tuple(each for each in profile.conditions if "attack_roll" not in each.numbers.ends_on)
    later, foe = changed(profile, conditions=lasting), _plain_foe(profile.rules)
    return [
        matchup_for(profile if first and place == 0 else later, blow, foe)
        for place, (blow, _) in enumerate(blows)
    ]


def _attack_row(fight: Fight, fighter: Fighter, matchups: list[Matchup], blows: Blows, lang: str) -> StatRow:
    first, rules = matchups[0], fight.rules
    attack = first.blow.attack

    def modified(dice: Dice) -> Dice:
        return replace(dice, flat=dice.flat + first.damage_modifier)

    words = attack_in_words(
        replace(attack, damage=first.dice and modified(first.dice)),
        [
            (replace(blow, bonus=each.ac - each.needs), share)
            for each, (blow, share) in zip(matchups, blows, strict=True)
        ],
        rules,
        lang,
        with_range=fight.ground is not None,
    )
    damage = (
        say("sum.doubled", lang, sum=words.damage, times=first.times) if first.times > 1 else words.damage
    )
    damage += "".join(
        f" + {say('sum.named_dice', lang, dice=extra.dice, name=title(extra.source, lang))}"
        for extra in first.extras
        if extra.source
    )
    facts = [words.to_hit, damage]
    if sum(share for _, share in blows) != 1:
        facts.append(words.how_often)
    marks = [say(f"block.only_in.{attack.when}", lang)] if attack.when else []
    if attack.large_damage:
        marks.append(say("block.against_large", lang, dice=modified(attack.large_damage)))
    more = [listed(marks + words.marks, lang)]
    if attack.on_hit:
        when = when_it_rides(attack, say("library.line.on_hit", lang), lang)
        does = describe_effects(attack.on_hit, rules.game, lang, marked=False)
        more.append(say("library.titled", lang, title=when, text=does))
    row = StatRow(label=words.name, text=" · ".join(facts), more=[each for each in more if each])
    if attack.ammunition:
        row["supply"] = {"uses_left": shots_left(fighter, attack), "ready_in": None}
    return row
