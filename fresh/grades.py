"""The three grades, in the order of every matrix and probability vector."""

GRADES = ("fresh", "half-fresh", "spoiled")
FRESH, HALF_FRESH, SPOILED = range(3)

# Apart in lightness as well as hue, for colour-blind users. The theme's green, orange and red are these.
GRADE_COLOURS = {"fresh": "#009E73", "half-fresh": "#E69F00", "spoiled": "#C2185B"}
