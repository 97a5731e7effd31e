"""Label files, and training, adapting and evaluating models. Only this and `adaptation` load scikit-learn."""
