from gmkit.games.common.flags import read_flags
from skirmish.fields import SKIRMISH


def read_options(request, actor, other):
    flags = read_flags(SKIRMISH.flags[request.command], request.flags)
    return flags, request.flags.keys() - flags.keys()
