"""What every layer uses: errors, the reader's language, files and the clock."""
