"""What a roster's headers mean."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules_core.encounter import fields
from rules_core.encounter.typed import plain
from rules_core.formats.statblocks.labels import kind_of
from rules_core.formats.statblocks.save_columns import save_column

COMBATANT_FIELDS = {
    field.key: field for field in fields.COMBATANT if field.key not in ("attacks", "alternatives")
}
ATTACK_FIELDS = {field.key: field for field in fields.ATTACK}
SCALE = "ac_scale"
ALTERNATIVE = "alternative"

# Besides each field's own key. Case, spaces and punctuation are ignored.
_OTHER_NAMES = {
    "name": "creature monster character combatant npc pc foe enemy charactername monstername creaturename "
    "名前 名称 モンスター クリーチャー キャラクター 戦闘者",
    "count": "# no num number qty quantity amount noappearing numberappearing 数 人数 体数",
    "hp": "hitpoints hits maxhp hpmax health ヒットポイント",
    "hd": "hitdice hitdie ヒットダイス",
    "ac": "armourclass armorclass aac dac actouchff actff actouchflatfooted アーマークラス",
    "thac0": "thaco",
    "bab": "baseattack baseatk baseattackbonus 基本攻撃 基本攻撃ボーナス",
    "attack_bonus": "ab atkbonus 攻撃ボーナス",
    "dex": "dexterity 敏捷力 敏",
    "con": "constitution 耐久力 耐",
    "init": "initiative initmod initiativebonus initiativemodifier イニシアチブ",
    "touch_ac": "tac 接触 接触ac",
    "flat_footed_ac": "立ちすくみ 立ちすくみac",
    "dr": "damagereduction ダメージ減少",
    "regeneration": "regen 再生",
    "move": "mv movement movementrate speed spd 移動 移動速度",
    "saves": "save sv saveas savingthrow savingthrows セーヴ",
    "immune": "immunities immunity",
    "resist": "resistance resistances",
    "spell_resistance": "sr",
    "magic_resistance": "mr",
    "at": "beginsat",
    "fly": "flyspeed 飛行",
    "size": "サイズ",
    "morale": "ml 士気",
    "multi_attack": "追加攻撃",
    "experience": "experiencepoints exp currentxp xptotal totalxp 累積経験点",
    "henchman": "retainer hireling cohort 従者",
    "player": "playername プレイヤー",
    "notes": "note comment comments remarks description メモ 備考",
    SCALE: "armourscale armorscale",
}
# Columns in the notation of a stat block. A number after the header starts another attack.
_NOTATION = {
    "attacks": "weapon weapons attack atk att melee meleeweapon primaryweapon mainweapon 武器 攻撃",
    "number": "attacks #at #att #attacks at noofattacks numberofattacks attacksperround 攻撃回数",
    "damage": "dmg dam d damageattack damagedice ダメージ",
    "bonus": "tohit hit hitbonus tohitbonus 命中",
    "critical": "crit critrange threat クリティカル",
    "weapon_speed": "speedfactor wpnspeed wpnspd sf ws",
}
RANGED, OFF_HAND = 101, 102
"""The numbers of weapons whose columns are headed with a word."""
_OTHER_WEAPONS = {
    RANGED: "ranged missile rangedweapon missileweapon 遠隔",
    OFF_HAND: "offhand offhandweapon",
    2: "secondweapon secondaryweapon backupweapon backup altweapon",
}
_OTHER_ACS = {"touch_ac": "touch|tch", "flat_footed_ac": "flat(?:foot(?:ed)?)?|ff"}
_LABELLED = {
    "class": "class classes classlevel クラス 職業",
    "level": "level lvl lv lev レベル",
    "hp_left": "currenthp hpcurrent hpnow hpleft curhp",
    "race": "race 種族",
    "other": "sex gender wis cha wisdom charisma strength",
}


class Column(NamedTuple):
    """`part` is `combatant`, `attack` (a numbered attack's field), `notation`, `labelled` or `unknown`."""

    part: str
    key: str
    header: str
    number: int = 1


def _letters(header: str) -> str:
    return re.sub(r"[^\w#]|_", "", plain(header))


def _by_name(keys: list[str], other_names: dict[str, str]) -> dict[str, str]:
    return {_letters(name): key for key in keys for name in (key, *other_names.get(key, "").split())}


_COMBATANT = _by_name([*COMBATANT_FIELDS, SCALE], _OTHER_NAMES)
# In a stat block's notation, "AT" is the number of attacks.
del _COMBATANT["at"]
_ATTACK = _by_name([*ATTACK_FIELDS, ALTERNATIVE], {})
_IN_NOTATION = _by_name(["damage", "bonus", "critical", "weapon_speed"], _NOTATION) | {
    name: key for key in ("attacks", "number") for name in _NOTATION[key].split()
}
_BY_LABEL = {name: key for key, names in _LABELLED.items() for name in names.split()}


@lru_cache(maxsize=1000)
def column_for(header: str) -> Column:
    # A unit may follow in brackets: "Move (ft)".
    for name in (_letters(header[:80]), _letters(re.split(r"[(\[（]", header[:80])[0])):
        for key, names in _OTHER_ACS.items():
            if re.fullmatch(rf"(?:ac|armou?rclass)?(?:vs)?(?:{names})(?:ac|armou?rclass)?", name):
                return Column("combatant", key, header)
        if name in _BY_LABEL:
            return Column("labelled", _BY_LABEL[name], header)
        for number, names in _OTHER_WEAPONS.items():
            for prefix in (each for each in names.split() if name.startswith(each)):
                if part := _IN_NOTATION.get(name.removeprefix(prefix) or "weapon"):
                    return Column("notation", part, header, number)
        if name in _COMBATANT:
            return Column("combatant", _COMBATANT[name], header)
        if (found := re.fullmatch(r"attack([0-9]{1,3})(\D+)", name)) and found[2] in _ATTACK:
            return Column("attack", _ATTACK[found[2]], header, int(found[1]))
        if (found := re.fullmatch(r"(\D+)([0-9]?)", name)) and found[1] in _IN_NOTATION:
            return Column("notation", _IN_NOTATION[found[1]], header, int(found[2] or 1))
        if (found := re.fullmatch(r"weapon([0-9]?)(\D+)", name)) and found[2] in _IN_NOTATION:
            return Column("notation", _IN_NOTATION[found[2]], header, int(found[1] or 1))
    kind = "save_column" if save_column(header[:80]) else kind_of(header[:80])
    return Column("unknown", "", header) if kind == "other" else Column("labelled", kind, header)


def header_for(key: str) -> str:
    if key == "at":
        return "Begins at"
    words = [
        word.upper() if word in ("ac", "hp", "hd", "dr", "bab", "thac0", "cmb", "cmd", "cr", "xp") else word
        for word in key.split("_")
    ]
    return " ".join([words[0][0].upper() + words[0][1:], *words[1:]])
