CREATE TABLE "zeus_lessons" (
    "id" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "gist" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "run_id" TEXT,
    "task" TEXT,
    "paths" TEXT[] NOT NULL,
    "terms" TEXT[] NOT NULL,
    "times" INTEGER NOT NULL DEFAULT 1,
    "pinned" BOOLEAN NOT NULL DEFAULT false,
    "general" BOOLEAN NOT NULL,
    "accepted" BOOLEAN NOT NULL,
    "learnt_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "zeus_lessons_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "zeus_lessons_gist_repository_key" ON "zeus_lessons"("gist", "repository");
CREATE INDEX "zeus_lessons_terms_idx" ON "zeus_lessons" USING GIN ("terms") WITH (fastupdate = off);
CREATE INDEX "zeus_lessons_standing_idx"
    ON "zeus_lessons"("repository", "accepted", "pinned", "general", "times", "learnt_at");

CREATE TABLE "zeus_attempts" (
    "run_id" TEXT NOT NULL,
    "task" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "repository" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "model" TEXT,
    "outcome" TEXT NOT NULL,
    "cost_usd" DOUBLE PRECISION,
    "ms" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "zeus_attempts_pkey" PRIMARY KEY ("run_id", "task", "number")
);
CREATE INDEX "zeus_attempts_repository_idx" ON "zeus_attempts"("repository");
