-- Runs on SQLite and on PostgreSQL. Times are milliseconds since the epoch.

CREATE TABLE environment (
    name VARCHAR(100) PRIMARY KEY,
    mode VARCHAR(20) NOT NULL,
    -- Counts the admitted changes.
    revision BIGINT NOT NULL
);

CREATE TABLE archive (
    digest VARCHAR(64) PRIMARY KEY,
    content BYTEA NOT NULL
);

CREATE TABLE decision (
    id ${identity},
    environment VARCHAR(100) NOT NULL REFERENCES environment,
    time BIGINT NOT NULL,
    actor VARCHAR(100) NOT NULL,
    summary TEXT NOT NULL,
    verdict VARCHAR(20) NOT NULL,
    admission VARCHAR(20) NOT NULL,
    json TEXT NOT NULL,
    report TEXT NOT NULL
);
CREATE INDEX decision_by_environment ON decision (environment, id);

CREATE TABLE decision_subject (
    environment VARCHAR(100) NOT NULL,
    name VARCHAR(100) NOT NULL,
    decision BIGINT NOT NULL REFERENCES decision,
    PRIMARY KEY (environment, name, decision)
);

CREATE TABLE version (
    id ${identity},
    environment VARCHAR(100) NOT NULL REFERENCES environment,
    name VARCHAR(100) NOT NULL,
    version INTEGER NOT NULL,
    digest VARCHAR(64) NOT NULL REFERENCES archive,
    decision BIGINT NOT NULL REFERENCES decision,
    -- live, superseded or retired
    state VARCHAR(20) NOT NULL,
    instances BIGINT NOT NULL,
    UNIQUE (environment, name, version)
);
CREATE UNIQUE INDEX one_live_version ON version (environment, name) WHERE state = 'live';

-- The open conversations that each gateway's proxy sees a version in.
CREATE TABLE observed (
    version BIGINT NOT NULL REFERENCES version,
    gateway VARCHAR(40) NOT NULL,
    conversations BIGINT NOT NULL,
    PRIMARY KEY (version, gateway)
);

-- What each version provides and calls.
CREATE TABLE wiring_key (
    version BIGINT NOT NULL REFERENCES version,
    role VARCHAR(10) NOT NULL,
    hash VARCHAR(32) NOT NULL,
    environment VARCHAR(100) NOT NULL,
    -- live, running (no longer live, but with instances) or gone
    standing VARCHAR(10) NOT NULL,
    PRIMARY KEY (version, role, hash)
);
CREATE INDEX wiring_key_by_hash ON wiring_key (environment, standing, role, hash, version);

-- The findings that a version brought in. They count against its successors, and against nobody else.
CREATE TABLE charge (
    version BIGINT NOT NULL REFERENCES version,
    finding VARCHAR(200) NOT NULL,
    PRIMARY KEY (version, finding)
);

CREATE TABLE pairing (
    environment VARCHAR(100) NOT NULL,
    caller_deployment VARCHAR(100) NOT NULL,
    caller TEXT NOT NULL,
    provider_deployment VARCHAR(100) NOT NULL,
    provider TEXT NOT NULL,
    verdict VARCHAR(20) NOT NULL,
    decision BIGINT NOT NULL REFERENCES decision
);
CREATE INDEX pairing_by_caller ON pairing (environment, caller_deployment);
CREATE INDEX pairing_by_provider ON pairing (environment, provider_deployment);

CREATE TABLE waiver (
    id ${identity},
    environment VARCHAR(100) NOT NULL REFERENCES environment,
    fingerprint VARCHAR(16) NOT NULL,
    rule VARCHAR(100) NOT NULL,
    owner TEXT NOT NULL,
    reason TEXT NOT NULL,
    expires VARCHAR(20) NOT NULL
);

CREATE TABLE audit (
    id ${identity},
    time BIGINT NOT NULL,
    actor VARCHAR(100) NOT NULL,
    environment VARCHAR(100) NOT NULL,
    action VARCHAR(40) NOT NULL,
    detail TEXT NOT NULL
);

CREATE TABLE token (
    name VARCHAR(100) PRIMARY KEY,
    hash VARCHAR(64) NOT NULL UNIQUE,
    role VARCHAR(20) NOT NULL,
    environments TEXT NOT NULL,
    party TEXT NOT NULL,
    -- The gateway in whose admin.token it stands, if any.
    gateway VARCHAR(40) NOT NULL
);

CREATE TABLE login (
    hash VARCHAR(64) PRIMARY KEY,
    token VARCHAR(100) NOT NULL REFERENCES token ON DELETE CASCADE,
    expires BIGINT NOT NULL
);

-- What is still to be handed on or posted. A row is written with its decision, and deleted once it has arrived.
CREATE TABLE delivery (
    id ${identity},
    channel VARCHAR(80) NOT NULL,
    environment VARCHAR(100) NOT NULL,
    name VARCHAR(200) NOT NULL,
    digest VARCHAR(64) NOT NULL,
    json TEXT NOT NULL,
    time BIGINT NOT NULL,
    due BIGINT NOT NULL,
    attempts INTEGER NOT NULL,
    gateway VARCHAR(40) NOT NULL,
    error TEXT NOT NULL
);
CREATE INDEX delivery_in_order ON delivery (channel, environment, id);

CREATE TABLE violation (
    id ${identity},
    environment VARCHAR(100) NOT NULL,
    json TEXT NOT NULL
);
CREATE INDEX violation_by_environment ON violation (environment, id);
