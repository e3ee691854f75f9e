from remy.cli import main

main()
