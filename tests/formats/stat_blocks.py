"""Invented creatures in each notation."""

PATHFINDER = """\
This hunched thing drips with weed, and attacks at 2 paces.
MARSH REAVER CR 5
XP 1,600
Female orc barbarian 6
CE Medium humanoid (orc)
Init +2; Senses darkvision 60 ft.; Perception +9
DEFENSE
AC 15, touch 10, flat-footed 13 (+5 armor, +2 Dex, -2 rage)
hp 74 (6d12+30); regeneration 2 (fire)
Fort +9, Ref +4, Will +5
Defensive Abilities ferocity; DR 5/cold iron, good, and magic; Immune poison
OFFENSE
Speed 40 ft. (30 ft. in armor)
Melee +1 longsword +12/+7 (1d8+6/19-20 plus 1d6 fire), mwk dagger +9 (1d4+2/19-20), \
bite +6 (1d4+2 plus grab) or 2 claws +11 (1d6+5), tail slap +6 (1d8+2)
Ranged composite longbow +9/+4 (1d8+4/×3) or javelin +8 (1d6+5)
Special Attacks swallow whole (2d6, AC 12, hp 7)
TACTICS
Base Statistics When calm, her statistics are AC 17, touch 12, flat-footed 15; hp 62; \
Melee longsword +9 (1d8+4); Str 17, Con 14.
STATISTICS
Str 21, Dex 14, Con 18, Int 8, Wis 10, Cha 6
Base Atk +6; CMB +11; CMD 21
Feats Power Attack, Spring Attack
Skills Climb +10
SPECIAL ABILITIES
Weed (Ex) A strand has AC 20 and 5 hp. Melee attacks on it miss 50% of the time.
"""

BASIC = """\
Mud Hound
Lean, grey dogs that hunt in packs.
Armour Class\t7 [12]
Hit Dice\t2+2* (11hp)
Attacks\t[2 × claw (1d3), 1 × bite (1d6 + disease)] or 1 × howl
THAC0\t17 [+2]
Movement\t150’ (50’)
Saving Throws\tD12 W13 P14 B15 S16 (1)
Morale\t6
Treasure Type\tD
"""

ADVANCED = """\
FEN LURKER
FREQUENCY: Uncommon
NO. APPEARING: 1-12
ARMOR CLASS: -1
MOVE: 12"//6"
HIT DICE: 6 + 5
% IN LAIR: 40%
NO. OF ATTACKS: 3
DAMAGE/ATTACK: 5-8/5-8/3-12
SPECIAL DEFENSES: Regenerates 2 hp per round
ALIGNMENT: Chaotic evil
"""

OSRIC = """\
REED STALKER
FREQUENCY Rare
MOVE 90ft
ARMOUR CLASS 4 [16]
HIT DICE 5 (+1d4 hp)
MELEE ATTACKS 2 hooves (1d6 blunt) and 1 horn (2d4) or by weapon
MORALE 75
"""

BASIC_FANTASY = """\
Peat Worm*
Armor Class: 17
Hit Dice: 9* (+8)
No. of Attacks: 2 pincers, 1 sting
Damage: 1d8+poison sting, 2d4 pincer
Movement: 30' (10')
Save As: Fighter: 9
Morale: 10
"""

MODULE = 'Bog Imps (4): AC 7; MV 9"; HD 1-1; hp 2, 2x3, 5; #AT 1; D 1-6\n'
WIZARDRY = "Mire Mite: HD 1d4hp; AC 8[11]; Atk 2 claws (1d2), bite (1d3); Move 6; Save 18; CL/XP A/5\n"
MULTI_ATTACK = """\
Ferry Duellist
AC: 4
HD: 7
> MELEE: scimitar (1d8); dagger (iterative; 1d4);
> SPECIAL ATTACKS: multi-attack (+1/2)
"""

ALL = (PATHFINDER, BASIC, ADVANCED, OSRIC, BASIC_FANTASY, MODULE, WIZARDRY, MULTI_ATTACK)
