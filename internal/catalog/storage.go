package catalog

var storage = []Library{
	{Paths: paths("database/sql"), DefaultEffects: DatabaseAccess, Symbols: []SymbolSpec{
		{Names: "Open OpenDB *.Ping *.PingContext", Effects: DatabaseSetup},
	}},
	{Paths: paths("github.com/jmoiron/sqlx"), DefaultEffects: DatabaseAccess, Symbols: []SymbolSpec{
		{Names: "Open MustOpen Connect ConnectContext MustConnect", Effects: DatabaseSetup},
	}},
	{Paths: paths("github.com/jackc/pgx/v5"), DefaultEffects: DatabaseAccess, Symbols: []SymbolSpec{
		{Names: "Connect ConnectConfig ConnectWithOptions *.Ping", Effects: DatabaseSetup},
	}},
	{Paths: paths("github.com/jackc/pgx/v5/pgxpool"), DefaultEffects: DatabaseAccess, Symbols: []SymbolSpec{
		{Names: "New NewWithConfig *.Ping", Effects: DatabaseSetup},
	}},
	{Paths: paths("gorm.io/gorm"), DefaultEffects: DatabaseAccess, Symbols: []SymbolSpec{
		{Names: "Open DB.AutoMigrate DB.Migrator", Effects: DatabaseSetup},
	}},
}
