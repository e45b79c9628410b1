-- A small site as release 1 stored it. Never edit this: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE activities (
	id INTEGER NOT NULL, 
	room_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	rounds INTEGER, 
	opponent TEXT, 
	ended BOOLEAN NOT NULL, 
	pool TEXT, 
	bracket TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (room_id, number), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "activities" VALUES(1,'617169af5bfedaca',1,'experiment',2,'random',1,'{"format":1,"data":{"table":{"rock":{"rock":1,"paper":0,"scissors":0},"paper":{"rock":0,"paper":0,"scissors":0},"scissors":{"rock":0,"paper":0,"scissors":0}},"chosen":{"rock":1,"paper":0,"scissors":0},"randomised":{"rock":0,"paper":0,"scissors":0},"steps":{"stay":0,"up":0,"down":0},"curve":[[1,0]]}}',NULL);
INSERT INTO "activities" VALUES(2,'617169af5bfedaca',2,'knockout',NULL,NULL,0,NULL,'{"format":1,"data":{"places":[null,null,1,2]}}');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE duels (
	code TEXT NOT NULL, 
	first_player TEXT NOT NULL, 
	second_player TEXT, 
	version INTEGER NOT NULL, 
	expires_at BIGINT NOT NULL, 
	state TEXT NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "duels" VALUES('6D97W6X7KRTM','806403bd801b4251baf955a17b09e613','7007705a6dc2f075840aa66f20f2e739',6,1802592000,'{"format":1,"data":{"format_name":"single","seats":[{"nickname":"Zoë","turn":3,"wants_rematch":false,"left":false},{"nickname":"李雷","turn":2,"wants_rematch":false,"left":false}],"versus":{"match":{"rounds":1,"points":null,"score":{"wins":0,"losses":0,"ties":0},"recent":[]},"hidden":[{"gesture":"scissors","randomised":false},null]},"head_to_head":{"wins":0,"losses":1,"ties":0},"previous":{"rounds":1,"points":null,"score":{"wins":0,"losses":1,"ties":0},"recent":[{"you":"rock","them":"paper","you_randomised":false,"them_randomised":false}]}}}');
CREATE TABLE history (
	player TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	played_at BIGINT NOT NULL, 
	"match" INTEGER NOT NULL, 
	format TEXT NOT NULL, 
	opponent TEXT NOT NULL, 
	gesture TEXT, 
	opponent_gesture TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	randomised BOOLEAN NOT NULL, 
	PRIMARY KEY (player, number)
)
 WITHOUT ROWID

;
INSERT INTO "history" VALUES('7007705a6dc2f075840aa66f20f2e739',1,1800000000,1,'single','random','rock','rock','tie',0);
INSERT INTO "history" VALUES('806403bd801b4251baf955a17b09e613',1,1800000000,1,'single','random','rock','scissors','win',0);
INSERT INTO "history" VALUES('806403bd801b4251baf955a17b09e613',2,1800000000,2,'best-of-3','learner','paper','rock','win',0);
INSERT INTO "history" VALUES('806403bd801b4251baf955a17b09e613',3,1800000000,2,'best-of-3','learner',NULL,'rock','loss',0);
CREATE TABLE hosts (
	room_id TEXT NOT NULL, 
	player TEXT NOT NULL, 
	PRIMARY KEY (room_id, player), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "hosts" VALUES('617169af5bfedaca','806403bd801b4251baf955a17b09e613');
CREATE TABLE learners (
	player TEXT NOT NULL, 
	seen INTEGER NOT NULL, 
	state BLOB NOT NULL, 
	PRIMARY KEY (player)
);
INSERT INTO "learners" VALUES('806403bd801b4251baf955a17b09e613',3,X'00');
CREATE TABLE match_rounds (
	match_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	side INTEGER NOT NULL, 
	gesture TEXT NOT NULL, 
	opponent_gesture TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	randomised BOOLEAN NOT NULL, 
	PRIMARY KEY (match_id, number, side), 
	FOREIGN KEY(match_id) REFERENCES matches (id) ON DELETE CASCADE
);
INSERT INTO "match_rounds" VALUES(2,1,0,'rock','rock','tie',0);
CREATE TABLE matches (
	id INTEGER NOT NULL, 
	activity_id INTEGER NOT NULL, 
	first_seat INTEGER NOT NULL, 
	second_seat INTEGER, 
	place INTEGER, 
	open BOOLEAN NOT NULL, 
	forfeited_by INTEGER, 
	coin_toss BOOLEAN NOT NULL, 
	versus TEXT NOT NULL, 
	sealed TEXT, 
	revealed TEXT, 
	learner BLOB, 
	PRIMARY KEY (id), 
	FOREIGN KEY(activity_id) REFERENCES activities (id) ON DELETE CASCADE, 
	FOREIGN KEY(first_seat) REFERENCES seats (id) ON DELETE CASCADE, 
	FOREIGN KEY(second_seat) REFERENCES seats (id) ON DELETE CASCADE
);
INSERT INTO "matches" VALUES(1,1,1,NULL,NULL,0,NULL,0,'{"format":1,"data":{"match":{"rounds":2,"points":null,"score":{"wins":0,"losses":0,"ties":0},"recent":[]},"hidden":[null,null]}}','{"format":1,"data":{"gesture":"scissors","nonce":"3116235cfcc8ea1c80f2dad04938220d","thinking":""}}',NULL,NULL);
INSERT INTO "matches" VALUES(2,1,2,NULL,NULL,0,NULL,0,'{"format":1,"data":{"match":{"rounds":2,"points":null,"score":{"wins":0,"losses":0,"ties":1},"recent":[{"you":"rock","them":"rock","you_randomised":false,"them_randomised":false}]},"hidden":[null,null]}}','{"format":1,"data":{"gesture":"scissors","nonce":"576d10f7c3e034adf80b7267712728a3","thinking":""}}','{"format":1,"data":{"gesture":"rock","nonce":"d591b89c202be6fdea79c12c86668859","thinking":""}}',NULL);
INSERT INTO "matches" VALUES(3,2,1,2,1,1,NULL,0,'{"format":1,"data":{"match":{"rounds":null,"points":2,"score":{"wins":0,"losses":0,"ties":0},"recent":[]},"hidden":[null,{"gesture":"paper","randomised":false}]}}',NULL,NULL,NULL);
CREATE TABLE rooms (
	id TEXT NOT NULL, 
	code TEXT NOT NULL, 
	title TEXT NOT NULL, 
	host_key TEXT NOT NULL, 
	locked BOOLEAN NOT NULL, 
	generated_names BOOLEAN NOT NULL, 
	version INTEGER NOT NULL, 
	phase INTEGER NOT NULL, 
	progress INTEGER NOT NULL, 
	expires_at BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (code)
);
INSERT INTO "rooms" VALUES('617169af5bfedaca','RYHWK6','Year 8','H6YPcIWLwJ-2T1vDHF_Nhw',0,0,7,3,0,1815552000);
CREATE TABLE seats (
	id INTEGER NOT NULL, 
	room_id TEXT NOT NULL, 
	player TEXT NOT NULL, 
	nickname TEXT NOT NULL, 
	nickname_key TEXT NOT NULL, 
	removed BOOLEAN NOT NULL, 
	vacated BOOLEAN NOT NULL, 
	turn INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (room_id, nickname_key), 
	FOREIGN KEY(room_id) REFERENCES rooms (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES(1,'617169af5bfedaca','806403bd801b4251baf955a17b09e613','Zoë','zoë',0,0,2,3);
INSERT INTO "seats" VALUES(2,'617169af5bfedaca','7007705a6dc2f075840aa66f20f2e739','李雷','李雷',0,0,4,4);
CREATE TABLE sessions (
	id TEXT NOT NULL, 
	player TEXT NOT NULL, 
	data TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	expires_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "sessions" VALUES('a8023cbc5368e44e786a398cffac6ad990846c22c31b158ae8943bdbf86970be','806403bd801b4251baf955a17b09e613','{"format":1,"data":{"player":"806403bd801b4251baf955a17b09e613","solo":{"sealed":{"gesture":"rock","nonce":"72325c1cdea5a8bc52fd941166aa1969","thinking":"I expected scissors, going by what most people do in that spot."},"format_name":"best-of-3","opponent":"learner","match":{"rounds":3,"points":null,"score":{"wins":1,"losses":1,"ties":0},"recent":[{"you":"paper","them":"rock","you_randomised":false,"them_randomised":false},{"you":null,"them":"rock","you_randomised":false,"them_randomised":false}]},"match_number":2,"turn":5,"tallies":{"against":{"random":{"rounds":{"wins":1,"losses":0,"ties":0},"matches":{"wins":1,"losses":0,"ties":0}},"learner":{"rounds":{"wins":1,"losses":1,"ties":0},"matches":{"wins":0,"losses":0,"ties":0}}},"streak":0,"best_streak":2},"revealed":{"gesture":"rock","nonce":"61ca0ce064e46764d75c3239f62f4f91","thinking":"I expected scissors, going by what most people do in that spot."},"wrong_entry":"oops","farewell":null},"csrf_token":"0a88379145b0126441b4f014a5312f6515e03dc7","nickname":"Zoë"}}',24,1834560000);
INSERT INTO "sessions" VALUES('588975d624aef9e5e05363a62a4f563720674b7b78e106061c69b1e2eb9e9ffa','7007705a6dc2f075840aa66f20f2e739','{"format":1,"data":{"player":"7007705a6dc2f075840aa66f20f2e739","solo":{"sealed":{"gesture":"scissors","nonce":"e2ee5bab6b6e2a86f53f3ad7153e76aa","thinking":""},"format_name":"single","opponent":"random","match":{"rounds":1,"points":null,"score":{"wins":0,"losses":0,"ties":0},"recent":[]},"match_number":2,"turn":3,"tallies":{"against":{"random":{"rounds":{"wins":0,"losses":0,"ties":1},"matches":{"wins":0,"losses":0,"ties":1}}},"streak":0,"best_streak":0},"revealed":null,"wrong_entry":"","farewell":{"rounds":1,"points":null,"score":{"wins":0,"losses":0,"ties":1},"recent":[{"you":"rock","them":"rock","you_randomised":false,"them_randomised":false}]}},"csrf_token":"930834c5d5b26d6a64edcc13a6285e391909ad04","nickname":"李雷","_flashes":[["message","Nothing was entered. Type rock, paper or scissors."]]}}',17,1834560000);
CREATE TABLE site (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "site" VALUES('secret_key','sample');
CREATE INDEX ix_sessions_expires_at ON sessions (expires_at);
CREATE INDEX ix_duels_first_player ON duels (first_player);
CREATE INDEX ix_duels_expires_at ON duels (expires_at);
CREATE INDEX ix_duels_second_player ON duels (second_player);
CREATE INDEX ix_rooms_expires_at ON rooms (expires_at);
CREATE INDEX ix_hosts_player ON hosts (player);
CREATE INDEX ix_seats_player ON seats (player);
CREATE INDEX ix_matches_activity_id ON matches (activity_id);
CREATE INDEX ix_matches_second_seat ON matches (second_seat);
CREATE INDEX ix_matches_first_seat ON matches (first_seat);
COMMIT;
