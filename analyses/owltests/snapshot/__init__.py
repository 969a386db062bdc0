"""Today's inferences as a suite, so that tomorrow's edit cannot lose one unnoticed."""
