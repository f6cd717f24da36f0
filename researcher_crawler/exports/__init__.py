"""Files for other programs: feeds, spreadsheets and HotCRP."""
