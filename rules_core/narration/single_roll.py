"""The single roll on the card: what each face scores, and in which phase a later hit lands."""

from itertools import groupby

from rules_core.attack.blows import GLANCING, LANDED, POOLED
from rules_core.attack.d20 import FACES
from rules_core.attack.full_attack import Band, FullAttack
from rules_core.attack.single_roll import MISS, NEAR_MISS
from rules_core.fight.round.agenda import phase_of
from rules_core.fight.round.replan import acts_to_come
from rules_core.fight.state import Act, Fight
from rules_core.narration.arithmetic import band_text
from rules_core.words import say


def face_bands(attack: FullAttack, lang: str) -> list[str]:
    """The bands by the die's faces, naturals included: "7–11: glancing for 2", "12–16: one hit"."""
    near_miss, texts = attack.bands()[0], []
    for hits, run in groupby(FACES, attack.hits):
        low, *rest = run
        if hits != MISS:
            band = near_miss if hits == NEAR_MISS else Band({"from": low, "hits": hits})
            texts.append(band_text(band, f"{low}–{rest[-1]}" if rest else str(low), lang))
    return texts


def face_marks(attack: FullAttack, lang: str) -> list[str]:
    """The word that goes under each number of the grid."""
    near = say("card.face.glancing" if attack.near_miss.blow.kind == GLANCING else "card.face.near", lang)
    words = {MISS: "", NEAR_MISS: near}
    words |= {hits: say("card.face.hits", lang, count=hits) for hits in range(1, attack.most + 1)}
    return [words[attack.hits(die)] for die in FACES]


def later_hits(fight: Fight, act: Act, attack: FullAttack, lang: str) -> list[str]:
    """Before the roll, a note for each hit that would wait for a later phase (rule U14)."""
    phases = {
        blow.routine: phase_of(fight, other)
        for other in acts_to_come(fight, act.fighter)
        for blow in other.blows
        if blow.kind == POOLED and other is not act and phase_of(fight, other) != fight.phase
    }
    return [
        say("card.lands_later", lang, number=number, phase=say(f"phase.{phases[hit[0].routine]}", lang))
        for number, hit in enumerate(attack.ladder.hits, 1)
        if hit[0].routine in phases
    ]


def hits_to_follow(fight: Fight, act: Act, lang: str) -> list[str]:
    """After the roll, a note that more hits follow, lest their total be entered for the first."""
    now = sum(blow.kind == LANDED for blow in act.blows[1:])
    texts = [say("card.to_come", lang, count=now)] if now else []
    for other in acts_to_come(fight, act.fighter):
        if other is not act and (count := sum(blow.kind == LANDED for blow in other.blows)):
            phase = say(f"phase.{phase_of(fight, other)}", lang)
            texts.append(say("card.to_come_in", lang, count=count, phase=phase))
    if act.blows[0].kind == LANDED and not act.struck:
        texts.insert(0, say("card.rolled_earlier", lang))
    return texts
