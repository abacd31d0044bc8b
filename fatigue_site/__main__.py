from fatigue_site.command import main

main()
