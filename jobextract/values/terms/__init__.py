"""What a job is and asks: work mode, employment type, education and experience."""
