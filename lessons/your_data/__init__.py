"""The reader’s own table, from upload to a tested model. The statistics are in regcore.study."""
