"""Learn the stages that say what a job is: from public data once, and from labelled ads."""
