CREATE TABLE "zeus_schedules" (
    "id" TEXT NOT NULL,
    "dir" TEXT NOT NULL,
    "site" TEXT,
    "due_at" TIMESTAMPTZ(3),
    "state" JSONB NOT NULL,

    CONSTRAINT "zeus_schedules_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "zeus_threads" (
    "run_id" TEXT NOT NULL,
    "state" JSONB NOT NULL,

    CONSTRAINT "zeus_threads_pkey" PRIMARY KEY ("run_id")
);
ALTER TABLE "zeus_threads" ADD CONSTRAINT "zeus_threads_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "zeus_runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;
