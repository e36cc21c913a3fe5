"""The definition of a changed line: the fight is then just as if it had been entered so at first."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from rules_core import InputError, read_encounter
from rules_core.encounter.switches import PRESETS
from rules_core.fight.resolve.strike import BlowStep
from rules_core.narration.changes import line_changes, may_be_changed
from rules_core.table import dice as table_dice
from rules_core.table.table import Table
from tests.ground.encounters import on_a_ground
from tests.special_encounters import random_effect, special_encounter
from tests.table.helpers import random_tap, reloaded

ROUNDS = 3
BOOKKEEPING = ("changed", "inherited", "replay")
"""The marks on what was changed, and what a replay that is waiting has yet to do."""


class Referee:
    """Plays a fight in which every die, real or the app's, depends only on what it is for."""

    def __init__(self, seed):
        self.seed, self.asked, self.ruled = seed, [], set()
        self.has_resumed = False
        """Whether a ruling has taken up a fight that ended before the ruling's own round came."""
        self.other_die, self.other_target = {}, {}
        """By the place in the log, what this referee enters differently."""

    def value(self, dice, asked):
        step, fight = dice.step, dice.fight
        blow = None
        if isinstance(step, BlowStep) and step.blow.kind != "pooled":
            own = fight.round, step.roller.id, step.blow.attack.name
            struck = (e for e in dice.log if e.get("result") != "glancing")
            blow = own, sum((e["round"], e.get("actor_id"), e.get("weapon")) == own for e in struck)
        # Without the count of this step's dice, a tie would be rolled off for ever.
        count = sum(other == asked for other in dice.asked.values())
        rng = Random(f"{self.seed} {fight.coming_round} {asked.roller.name} {asked.purpose} {blow} {count}")
        return rng.randint(asked.dice.least_faces, asked.dice.most_faces)

    def rule(self, table, number):
        rng, names = Random(f"{self.seed} {number}"), [each.name for each in table.fight.fighters]
        self.ruled.add(number)
        was_over = table.fight.over
        table.do({"do": "temporary", "who": rng.choice(names), "amount": rng.randint(1, 9)})
        table.do({"do": "heal", "who": rng.choice(names), "amount": rng.randint(1, 9)})
        self.has_resumed |= was_over and not table.fight.over
        table.do({"do": "effects", "who": rng.sample(names, 2), "effects": [random_effect(rng)]})
        if table.fight.ground is not None:
            table.do({"do": "place", "who": rng.choice(names), "by": rng.choice([-30, 30])})
            table.do({"do": "rank", "who": rng.choice(names), "rank": rng.choice(["front", "behind"])})
            # For everyone, since a plan for the dead alone does nothing, and so is not in the history.
            table.do({"do": "plan", "who": names, "plan": rng.choice(["shoot", "advance"])})
            table.do({"do": "width", "abreast": rng.choice([None, 2])})

    def play(self, table, stop=lambda: False, rule_up_to=0):
        while not stop():
            question, fight = table.question, table.fight
            number = fight.coming_round
            if question is None:
                if not (owed := set(range(1, rule_up_to + 1)) - self.ruled):
                    return
                self.rule(table, min(owed))
            elif question.step is fight.opening and number > ROUNDS:
                return
            elif question.step is fight.opening and number not in self.ruled:
                self.rule(table, number)
            elif isinstance(question.step, BlowStep) and len(table.log) in self.other_target:
                target = self.other_target.pop(len(table.log))
                table.do({"do": "target", "who": question.roller.id, "target": target})
            else:
                table.do(self.tap(table, Random(f"{self.seed} way {number}").choice("hhggw")))

    def tap(self, table, way):
        """By hand, with "Roll all" for the foes, or a whole round at once."""
        question, fight = table.question, table.fight
        if way == "w" and fight.round and question.step is fight.opening:
            return {"do": "round"}
        foes_up = question.purpose == "attack" and not question.roller.side.entry.players
        if way == "g" and foes_up and fight.acting and not self.other_target and not fight.acting[0].together:
            return {"do": "roll_group"}
        if question.kind == "wait":
            return {"do": "roll"}
        if question.kind == "choice":
            return {"do": "answer", "choice": 0}
        key = next((row.key for row in getattr(question, "rows", ()) if row.die is None), question.key)
        drawn = question.step.answers[key.partition(":")[2]]["drawn"]
        return {"do": "answer", "key": key, "die": drawn, "faces": drawn} | (
            {"total": 3} if question.kind == "damage" and question.dice is None else {}
        )


@pytest.fixture
def seated(monkeypatch):
    """Holds the referee whose dice the table draws."""
    seat, ask = {}, table_dice.TableDice._ask

    def asking(dice, asked):
        referee, known = seat["referee"], set(dice.step.answers or ())
        value = asked.dice and referee.value(dice, asked)
        card_key, given = ask(dice, asked)
        if (key := card_key.partition(":")[2]) not in known and asked.dice:
            referee.asked.append((len(dice.log), key))
            value = referee.other_die.pop((len(dice.log), key), value)
            given = given and {"value": value}
            dice.step.answers[key] = {"drawn": value} | ({"given": given} if given else {})
        return card_key, given

    monkeypatch.setattr(table_dice.TableDice, "_ask", asking)
    return seat


def begin(seed, preset):
    written = (special_encounter if seed % 4 else on_a_ground)(seed)
    rules = written["rules"] if isinstance(written["rules"], dict) else {}
    written |= {"rules": {"preset": preset} | {key: rules[key] for key in rules.keys() & {"armour", "game"}}}
    # A lot is no die that a referee could enter.
    return Table.start(read_encounter(written | {"targeting": "spread"}), seed)


def unmarked(value):
    if isinstance(value, dict):
        return {key: unmarked(item) for key, item in value.items() if key not in BOOKKEEPING}
    return [unmarked(item) for item in value] if isinstance(value, list | tuple) else value


def recent_lines(table):
    return [e for e in table.log if e["round"] >= table.fight.round - 1 and may_be_changed(e)]


def pick_change(rng, table, played, again):
    """A command for one of the latest lines, which `again` is told to enter from the first."""
    lines = recent_lines(table)
    for line in rng.sample(lines, len(lines)):
        offered = line_changes(table, [line["id"]], "en")
        assert offered.get("note") in (None, "No die was rolled for this line.")
        others = [each["id"] for each in offered["targets"] if each["id"] != line["target_id"]]
        if others and rng.random() < 0.5:
            again.other_target[line["id"]] = target = rng.choice(others)
            return "moved", {"do": "amend", "event": line["id"], "target": target}
        for die in table.recording(line)[1].dice_of(line)[::-1][rng.randrange(2) :]:
            if dice := die.asked.dice:
                key = re.search(r": (.*) x\d+ #", die.record["name"])[1]
                place = max(at for at, asked in played.asked if asked == key and at <= line["id"])
                value = again.other_die[place, key] = rng.choice([dice.least_faces, dice.most_faces])
                way = "raised" if value > die.record["given"].get("value", 0) else "lowered"
                command = {"do": "amend", "event": line["id"], "key": die.record["name"]}
                return way, command | {"die": value, "faces": value}
    return None, None


def trial(seated, seed, preset):
    """How the line was changed; None if there was no change that could have been entered by hand."""
    rng, played, again = Random(seed), Referee(seed), Referee(seed)
    seated["referee"] = played
    table, taps = begin(seed, preset), rng.randint(15, 70)
    played.play(table, lambda: table.position > taps and table.question is not None and not table.fight.steps)
    ruled, before = max(played.ruled, default=0), (table.state, list(table.log))
    way, change = pick_change(rng, table, played, again)
    if change is None:
        return None
    table.do(change)
    table = reloaded(table)
    table.do({"do": "undo"})
    assert (table.state, table.log) == before
    table.do({"do": "redo"})
    played.play(table)

    seated["referee"] = again
    entered = begin(seed, preset)
    again.play(entered, rule_up_to=ruled)
    if again.other_target or again.has_resumed:
        return None
    assert unmarked(table.log) == entered.log
    # By hand the card has asked, and so drawn a die, before another target can be picked on it.
    seed_position = {"table": None} if way == "moved" else {}
    assert unmarked(table.state) | seed_position == unmarked(entered.state) | seed_position
    return way


@pytest.mark.parametrize("preset", PRESETS)
def test_a_changed_fight_equals_one_entered_so_at_first(seated, preset):
    ways = Counter(trial(seated, seed, preset) for seed in range(15))
    assert min(ways["raised"], ways["lowered"], ways["moved"]) > 0 and ways[None] < 5


def tapped_at_random(seed):
    written = (special_encounter if seed % 3 else on_a_ground)(seed)
    rng, table = Random(seed), Table.start(read_encounter(written), seed, app_dice=seed % 2)
    for _ in range(40):
        with suppress(InputError):
            table.do(random_tap(rng, table))
    return rng, table


@pytest.mark.parametrize("seed", range(15))
def test_a_die_changed_to_what_it_was_changes_nothing_whatever_the_referee_has_done(seed):
    rng, table = tapped_at_random(seed)
    before = unmarked([table.log, table.state])
    for line in rng.sample(lines := recent_lines(table), min(4, len(lines))):
        for die in table.recording(table.line(line["id"]))[1].dice_of(line)[:1]:
            given = die.record["given"]
            same = dict.fromkeys(("die", "faces", "choice"), given.get("value")) | given
            if die.asked.kind == "checks" and "verdict" in given:
                same["verdict"] = "passes" if given["verdict"] == "hit" else "fails"
            table.do({"do": "amend", "event": line["id"], "key": die.record["name"], **same})
            assert unmarked([table.log, table.state]) == before
            assert table.taps[-1]["dropped"] == [] and table.line(line["id"])["changed"]
