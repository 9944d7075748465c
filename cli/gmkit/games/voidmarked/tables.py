"""Voidmarked's fixed numbers."""

BASE_TN = 8
AVERAGE_FLIP = 7
ADVANTAGE_STEP = 3
DRAMA_MARGIN = 3
