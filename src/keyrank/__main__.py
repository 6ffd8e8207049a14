"""`python -m keyrank`."""

from keyrank.cli import main

if __name__ == "__main__":
    main()
