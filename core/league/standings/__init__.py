"""What a fold shows: tables, how two differ, and why they stand so."""
