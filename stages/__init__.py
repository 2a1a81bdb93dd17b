"""One script per DVC stage. Run each as `python -m stages.NAME`."""
