from ontomine.cli import main

raise SystemExit(main())
