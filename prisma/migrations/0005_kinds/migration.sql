-- From here on a run's state has a version. An earlier Zeus could not read it, and is kept out by this migration.
ALTER TABLE "zeus_runs" ADD COLUMN "kind" TEXT, ADD COLUMN "result" TEXT;
UPDATE "zeus_runs" SET "kind" = "state" ->> 'kind', "result" = "state" ->> 'result';
ALTER TABLE "zeus_runs" ALTER COLUMN "kind" SET NOT NULL;
