ALTER TABLE "zeus_runs" ADD COLUMN "line" TEXT;
UPDATE "zeus_runs" SET "line" = "id";
ALTER TABLE "zeus_runs" ALTER COLUMN "line" SET NOT NULL;
CREATE INDEX "zeus_runs_line_idx" ON "zeus_runs"("line");

CREATE TABLE "zeus_pulls" (
    "line" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "state" JSONB NOT NULL,

    CONSTRAINT "zeus_pulls_pkey" PRIMARY KEY ("line")
);
CREATE INDEX "zeus_pulls_status_idx" ON "zeus_pulls"("status");

CREATE TABLE "zeus_repositories" (
    "id" TEXT NOT NULL,
    "dir" TEXT NOT NULL,
    "site" TEXT,
    "settings" JSONB NOT NULL,
    "tracking" JSONB NOT NULL,

    CONSTRAINT "zeus_repositories_pkey" PRIMARY KEY ("id")
);
