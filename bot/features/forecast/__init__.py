"""Playing a fight out many times, in other processes, so that no table waits for it."""
