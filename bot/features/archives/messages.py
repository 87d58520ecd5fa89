from bot.text.refusals import Refused
from bot.text.translator import N_


class ArchiveForeign(Refused):
    WORDS = N_("That is not a campaign archive. Send the file from `/campaign export`, without unpacking it.")


class ArchiveDamaged(Refused):
    WORDS = N_("That archive is damaged or incomplete, so nothing was imported. Export it again.")


class ArchiveNewer(Refused):
    WORDS = N_("That archive comes from a newer Roundkeeper. Ask whoever hosts this one to update it.")


class ArchiveInconsistent(Refused):
    WORDS = N_("That archive is inconsistent, so nothing was imported. Export it again, and do not edit it.")


class ArchiveTooLarge(Refused):
    WORDS = N_("That campaign is too large for an archive: the limit is {limit} MiB unpacked.")
    limit: int
