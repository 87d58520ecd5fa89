"""Keeping a fight moving: orders, absences, reminders and deadlines."""
