"""What the job is: features and scores for its occupation, skills, seniority and optional asks."""
