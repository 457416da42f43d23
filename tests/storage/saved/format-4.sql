BEGIN TRANSACTION;
CREATE TABLE attachments (  -- all that belongs to a game besides its moves
        seed INTEGER NOT NULL,
        name TEXT NOT NULL,
        data BLOB NOT NULL,
        checksum INTEGER NOT NULL,
        PRIMARY KEY (seed, name)
    );
CREATE TABLE edits (number INTEGER PRIMARY KEY, edit TEXT NOT NULL, checksum INTEGER NOT NULL DEFAULT 0);
INSERT INTO "edits" VALUES(1,'{"type":"rename","old":"Zoë","new":"Zora"}',3233333286);
INSERT INTO "edits" VALUES(2,'{"type":"rename","old":"Zora","new":"Zoë"}',1148030676);
CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        seed INTEGER NOT NULL UNIQUE,
        game TEXT NOT NULL,
        started REAL NOT NULL,
        setup TEXT NOT NULL,
        checkpoint TEXT NOT NULL,
        on_table INTEGER NOT NULL,
        recency INTEGER NOT NULL UNIQUE  -- the highest is the game that was last on the table
    , checksum INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES(1,1,'balloon',1.7981927989072127342e+09,'{"players":["Zoë","Ben","Cy","Di"],"seats":[1,2,3,4],"mode":"competitive","seconds":90,"tiers":[6,11,14,18],"extra_sand":{}}','{"screen":"result","sheet":{},"hand":null}',0,1,1861095950);
INSERT INTO "games" VALUES(2,2,'race',1.79819279943251252168e+09,'{"players":["Zoë","Ben"],"seats":[1,2],"rules":"himmel","bump":"mover","board":"Short","track":["forward","forward","sun","forward","deflated","forward","back","forward","forward","sun","forward","forward","lightning","forward","back","forward","lightning","forward","forward"],"balloons":["red","orange","yellow","green","cyan","blue","purple","white"],"deck":[["red","orange","green"],["orange","yellow","cyan"],["yellow","green","blue"],["green","cyan","purple"],["cyan","blue","white"],["blue","purple","red"],["purple","white","orange"],["white","red","yellow"]],"cards":{"Zoë":["red","orange","green"],"Ben":["green","cyan","purple"]},"play_on":false,"computers":{"Ben":"easy"},"dice":"device","roll_off":{}}','{"dealt":1,"die":6}',1,2,2200505053);
INSERT INTO "games" VALUES(3,3,'cardboard',1.79819279952300834649e+09,'{"players":["Zoë","Ben"],"seats":[1,2],"rules":"great","roll_off":{}}','{}',1,3,3570944794);
INSERT INTO "games" VALUES(4,4,'balloon',1.79819279954784870144e+09,'{"players":["Ann","Ben","Cy","Di"],"seats":[1,2,3,4],"mode":"coop","seconds":60,"tiers":[6,11,14,18],"extra_sand":{}}','{"screen":"paused","sheet":{"full":60,"left":39.790000000000305},"hand":null}',1,4,4093301396);
CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
INSERT INTO "memory" VALUES('group','[1,2,3,4]',4016183548);
INSERT INTO "memory" VALUES('roster','["Zoë"]',3047752243);
INSERT INTO "memory" VALUES('seats','{"1":"Ann","2":"Ben","3":"Cy","4":"Di"}',3846914403);
CREATE TABLE moves (
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,1,'{"move":"flip"}');
INSERT INTO "moves" VALUES(1,2,'{"move":"lock","player":"Ben","seconds":0.11}');
INSERT INTO "moves" VALUES(1,3,'{"move":"lock","player":"Cy","seconds":0.22}');
INSERT INTO "moves" VALUES(1,4,'{"move":"time_up"}');
INSERT INTO "moves" VALUES(1,5,'{"move":"score","value":2,"correct":["Ben","Di"]}');
INSERT INTO "moves" VALUES(1,6,'{"move":"flip"}');
INSERT INTO "moves" VALUES(1,7,'{"move":"lock","player":null,"seconds":0.11}');
INSERT INTO "moves" VALUES(1,8,'{"move":"time_up"}');
INSERT INTO "moves" VALUES(1,9,'{"move":"holder","marker":"gold","player":"Di"}');
INSERT INTO "moves" VALUES(1,10,'{"move":"score","value":1,"correct":["Di"]}');
INSERT INTO "moves" VALUES(1,11,'{"move":"skip"}');
INSERT INTO "moves" VALUES(1,12,'{"move":"flip"}');
INSERT INTO "moves" VALUES(1,13,'{"move":"time_up"}');
INSERT INTO "moves" VALUES(1,14,'{"move":"score","value":1,"correct":["Zoë"]}');
INSERT INTO "moves" VALUES(2,1,'{"move":"fly","die":4,"balloon":"red"}');
INSERT INTO "moves" VALUES(2,2,'{"move":"fly","die":4,"balloon":"green"}');
INSERT INTO "moves" VALUES(2,3,'{"move":"fly","die":4,"balloon":"orange"}');
INSERT INTO "moves" VALUES(2,4,'{"move":"fly","die":3,"balloon":"cyan"}');
INSERT INTO "moves" VALUES(2,5,'{"move":"fly","die":1,"balloon":"cyan"}');
INSERT INTO "moves" VALUES(2,6,'{"move":"fly","die":3,"balloon":"orange"}');
INSERT INTO "moves" VALUES(2,7,'{"move":"fly","die":5,"balloon":"cyan"}');
INSERT INTO "moves" VALUES(3,1,'{"move":"roll","die":3}');
INSERT INTO "moves" VALUES(3,2,'{"move":"roll","die":5,"again":true}');
INSERT INTO "moves" VALUES(3,3,'{"move":"roll","die":6}');
INSERT INTO "moves" VALUES(4,1,'{"move":"flip"}');
INSERT INTO "moves" VALUES(4,2,'{"move":"time_up"}');
INSERT INTO "moves" VALUES(4,3,'{"move":"score","value":2,"correct":["Ben","Cy"]}');
INSERT INTO "moves" VALUES(4,4,'{"move":"flip"}');
INSERT INTO "moves" VALUES(4,5,'{"move":"lock","player":"Cy","seconds":20.11}');
CREATE TABLE numbers (  -- every number that History has shown
        number INTEGER PRIMARY KEY,
        seed INTEGER NOT NULL UNIQUE,
        removed INTEGER NOT NULL,
        checksum INTEGER NOT NULL
    );
INSERT INTO "numbers" VALUES(1,1,0,1494472992);
INSERT INTO "numbers" VALUES(2,2,0,485825961);
INSERT INTO "numbers" VALUES(3,3,0,542596654);
INSERT INTO "numbers" VALUES(4,4,0,2537067707);
CREATE TABLE revision (token INTEGER NOT NULL);
INSERT INTO "revision" VALUES(4342132370595529574);
CREATE TABLE uploads (  -- filled only in a backup
        path TEXT PRIMARY KEY,
        data BLOB NOT NULL,
        checksum INTEGER NOT NULL
    );
COMMIT;
PRAGMA user_version = 4;
