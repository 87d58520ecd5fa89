"""Games that are not part of Roundkeeper, written as anyone else would write one."""
