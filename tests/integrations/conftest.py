import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))  # Spark's tests start their cluster as its benchmark does.
