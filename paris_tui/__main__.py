from paris_tui.cli.main import main

main()
