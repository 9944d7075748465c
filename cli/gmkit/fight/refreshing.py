"""Gives a character in play its edited sheet, and keeps what play has changed."""

from gmkit.errors import InputError
from gmkit.fight.effects import changes
from gmkit.fight.events import Event, EventKind
from gmkit.fight.health import refit
from gmkit.fight.step import Action, Step
from gmkit.games import SCHEMAS
from gmkit.games.common.block import OF_ABILITIES_IN_PLAY, Block, Origin
from gmkit.games.common.fields import HouseRules
from gmkit.games.common.written import Keys
from gmkit.record import replace
from gmkit.words import quote

_OF_THE_SHEET_ALONE = ("name", "system", "count", "health_dice")
_OF_ONE_FIGHT = {"jammed", *OF_ABILITIES_IN_PLAY, "wounds", "conditions"}
_OF_PLAY = ("side", "hidden", "attitude", *_OF_ONE_FIGHT)


class Refresh(Action):
    who: str
    sheet: Block | None = None
    """None, for a character that has no sheet but itself."""

    def perform(self, step: Step) -> None:
        before = step.scene.characters[self.who]
        after = refreshed(before, self.sheet, step.house) if self.sheet else before
        step.put([after])
        step.events.append(Event(EventKind.REFRESHED, after, before))
        step.events += changes(before, after, step.house)


def refreshed(present: Block, sheet: Block, house: HouseRules) -> Block:
    """Take from a sheet whatever has changed in it since the character came from it."""
    if (present.kind, present.system) != (sheet.kind, sheet.system):
        raise InputError(
            f"{quote(present.name)} is already in the scene as a {present.system} {present.kind}, "
            f"and that sheet is a {sheet.system} {sheet.kind}'s. Remove or rename one of them."
        )
    origin = sheet.origin or Origin(sheet.table())
    earlier = _earlier_sheet(present, origin.sheet)
    changed = _changed_keys(earlier, origin.sheet, origin)
    # A hand that was made secret stays so until the GM says otherwise.
    changed -= {field.key for field in SCHEMAS[sheet.system].fields if field.sticky} - {
        *sheet.written()
    }

    keys = {key: value for key, value in present.written().items() if key not in changed}
    keys |= {key: value for key, value in sheet.written().items() if key in changed}
    if "custom" in changed:
        keys["custom"] = _merged_custom(present, earlier.get("custom", {}), sheet, origin)
    after = SCHEMAS[sheet.system].with_keys(present, _without_loose_ends(keys))
    after = refit(present, after, house)
    if "wounds" in changed and "wounds" in origin.sheet:
        after = replace(after, wounds=sheet.wounds)
    if "conditions" in changed and "conditions" in origin.sheet:
        after = replace(after, conditions=sheet.conditions)
    kept_as = present.origin.kept_as if present.origin else ""
    return replace(after, origin=replace(origin, kept_as=kept_as))


def _earlier_sheet(present: Block, sheet: Keys) -> Keys:
    """Return the sheet that a character came from. If that is not known, no key is lost."""
    if present.origin:
        return present.origin.sheet
    of_play = (*_OF_PLAY, "max_hp") if "health_dice" in sheet else _OF_PLAY
    return {key: value for key, value in sheet.items() if key in of_play}


def _changed_keys(earlier: Keys, sheet: Keys, origin: Origin) -> set[str]:
    changed = {key for key in (*earlier, *sheet) if earlier.get(key) != sheet.get(key)}
    # A sheet that says nothing of these leaves them as they are.
    changed -= _OF_ONE_FIGHT - sheet.keys()
    if not origin.is_from_file:
        # What is typed or piped in now is newer than anything that was set in play.
        changed |= sheet.keys()
    if "health_dice" in sheet and sheet["health_dice"] == earlier.get("health_dice"):
        changed.discard("max_hp")
    return changed - {*_OF_THE_SHEET_ALONE}


def _merged_custom(present: Block, earlier: Keys, sheet: Block, origin: Origin) -> Keys:
    changed = {key for key in earlier if key not in sheet.custom}
    for key, value in sheet.custom.items():
        if earlier.get(key) != value or not origin.is_from_file:
            changed.add(key)
    custom = {key: value for key, value in present.custom.items() if key not in changed}
    return custom | {key: value for key, value in sheet.custom.items() if key in changed}


def _without_loose_ends(keys: Keys) -> Keys:
    """Drop the jam of a weapon that is gone, the telegraph of an ability, and what is empty."""
    weapons = [weapon["name"] for weapon in keys.get("weapons", ())]
    abilities = [ability["name"] for ability in keys.get("abilities", ())]
    tidied = keys | {"jammed": [name for name in keys.get("jammed", ()) if name in weapons]}
    if tidied.get("telegraphing") not in abilities:
        tidied.pop("telegraphing", None)
    return {key: value for key, value in tidied.items() if value not in ([], {})}
