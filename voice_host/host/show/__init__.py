"""What makes a game a show: the host's jokes and remarks, the opening, and the finale."""

from voice_host.host.show.commentary import joke, quip, remark
from voice_host.host.show.familiarity import Familiarity, familiarity, is_alone, is_quick

__all__ = ["Familiarity", "familiarity", "is_alone", "is_quick", "joke", "quip", "remark"]
