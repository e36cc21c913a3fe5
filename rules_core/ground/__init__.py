"""The ground's pure rules: how far a creature moves, and what reaches whom. They know no fight."""
