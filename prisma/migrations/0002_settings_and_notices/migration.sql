CREATE TABLE "zeus_settings" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "value" JSONB NOT NULL
);

CREATE TABLE "zeus_notices" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "run_id" TEXT NOT NULL REFERENCES "zeus_runs"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    "tries" INTEGER NOT NULL DEFAULT 0,
    "due_at" TIMESTAMPTZ(3) NOT NULL,
    "data" JSONB NOT NULL
);
CREATE INDEX "zeus_notices_due_at_idx" ON "zeus_notices"("due_at");
