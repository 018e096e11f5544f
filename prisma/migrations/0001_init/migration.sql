CREATE TABLE "zeus_runs" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "position" SERIAL NOT NULL,
    "status" TEXT NOT NULL,
    "dir" TEXT NOT NULL,
    "active_dir" TEXT,
    "idempotency_key" TEXT,
    "request_hash" TEXT,
    "wake_at" TIMESTAMPTZ(3),
    "last_seq" INTEGER NOT NULL DEFAULT 0,
    "version" INTEGER NOT NULL DEFAULT 0,
    "state" JSONB NOT NULL
);
CREATE UNIQUE INDEX "zeus_runs_position_key" ON "zeus_runs"("position");
CREATE UNIQUE INDEX "zeus_runs_active_dir_key" ON "zeus_runs"("active_dir");
CREATE UNIQUE INDEX "zeus_runs_idempotency_key_key" ON "zeus_runs"("idempotency_key");
CREATE INDEX "zeus_runs_dir_idx" ON "zeus_runs"("dir");
CREATE INDEX "zeus_runs_wake_at_idx" ON "zeus_runs"("wake_at");

CREATE TABLE "zeus_tasks" (
    "run_id" TEXT NOT NULL REFERENCES "zeus_runs"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    "key" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "state" JSONB NOT NULL,
    PRIMARY KEY ("run_id", "key")
);

CREATE TABLE "zeus_decisions" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "run_id" TEXT NOT NULL REFERENCES "zeus_runs"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    "position" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "state" JSONB NOT NULL
);
CREATE INDEX "zeus_decisions_run_id_idx" ON "zeus_decisions"("run_id");
CREATE INDEX "zeus_decisions_status_idx" ON "zeus_decisions"("status");

CREATE TABLE "zeus_jobs" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "run_id" TEXT NOT NULL REFERENCES "zeus_runs"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    "position" SERIAL NOT NULL,
    "status" TEXT NOT NULL,
    "lease" INTEGER NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL,
    "state" JSONB NOT NULL
);
CREATE INDEX "zeus_jobs_run_id_idx" ON "zeus_jobs"("run_id");
CREATE INDEX "zeus_jobs_due_at_idx" ON "zeus_jobs"("due_at");

CREATE TABLE "zeus_events" (
    "run_id" TEXT NOT NULL REFERENCES "zeus_runs"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    "seq" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "type" TEXT NOT NULL,
    "data" JSONB NOT NULL,
    PRIMARY KEY ("run_id", "seq")
);
CREATE INDEX "zeus_events_run_id_type_idx" ON "zeus_events"("run_id", "type");

CREATE TABLE "zeus_artifacts" (
    "run_id" TEXT NOT NULL REFERENCES "zeus_runs"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    "name" TEXT NOT NULL,
    "media_type" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,
    PRIMARY KEY ("run_id", "name")
);
