import sys

from fresh.cli.main import main

sys.exit(main())
