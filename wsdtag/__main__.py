from wsdtag.cli.main import main

main()
