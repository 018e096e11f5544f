ALTER TABLE "zeus_runs" ADD COLUMN "site" TEXT, ADD COLUMN "closed_at" TIMESTAMPTZ(3);
UPDATE "zeus_runs" SET "closed_at" = to_timestamp(("state" ->> 'finishedAt')::bigint / 1000.0) WHERE "active_dir" IS NULL;
DROP INDEX "zeus_runs_active_dir_key";
CREATE UNIQUE INDEX "zeus_runs_active_dir_site_key" ON "zeus_runs"("active_dir", "site");
CREATE INDEX "zeus_runs_closed_at_idx" ON "zeus_runs"("closed_at");

ALTER TABLE "zeus_jobs"
    ADD COLUMN "worker" TEXT,
    ADD COLUMN "since" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    ADD COLUMN "needs" JSONB NOT NULL DEFAULT '{"home": true, "slot": true, "tools": []}';
ALTER TABLE "zeus_jobs" ALTER COLUMN "needs" DROP DEFAULT;

CREATE TABLE "zeus_workers" (
    "id" TEXT NOT NULL,
    "site" TEXT NOT NULL,
    "url" TEXT,
    "seen_at" TIMESTAMPTZ(3) NOT NULL,
    "offer" JSONB NOT NULL,

    CONSTRAINT "zeus_workers_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "zeus_pauses" (
    "account" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "zeus_pauses_pkey" PRIMARY KEY ("account")
);

CREATE TABLE "zeus_tokens" (
    "name" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "cookie" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "revoked_at" TIMESTAMPTZ(3),

    CONSTRAINT "zeus_tokens_pkey" PRIMARY KEY ("name")
);
CREATE UNIQUE INDEX "zeus_tokens_digest_key" ON "zeus_tokens"("digest");
CREATE UNIQUE INDEX "zeus_tokens_cookie_key" ON "zeus_tokens"("cookie");
