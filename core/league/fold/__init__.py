"""Running a history under its rules, and keeping what that gives."""
