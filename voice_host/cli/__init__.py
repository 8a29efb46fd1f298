"""The command line: its commands and their arguments."""

import os

# Before NumPy loads. Our matrices are small, and on a busy machine each product would wait for a second thread.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
