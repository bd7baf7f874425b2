"""FIDE's Tournament Report File, in which chess programs exchange a whole tournament."""
