CREATE TABLE "zeus_spend" (
    "day" TEXT NOT NULL,
    "run_id" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "dir" TEXT NOT NULL,
    "turns" INTEGER NOT NULL,
    "tokens" DOUBLE PRECISION NOT NULL,
    "cost_usd" DOUBLE PRECISION,

    CONSTRAINT "zeus_spend_pkey" PRIMARY KEY ("day", "run_id", "agent")
);

-- An earlier run kept only its total. That goes to its main agent, on the day in UTC on which it began.
INSERT INTO "zeus_spend"
SELECT to_char(to_timestamp(("state" ->> 'startedAt')::bigint / 1000.0) AT TIME ZONE 'UTC', 'YYYY-MM-DD'),
    "id", "state" -> 'settings' ->> 'agent', "dir", ("state" ->> 'agentCalls')::int,
    ("state" -> 'usage' ->> 'inputTokens')::float8 + ("state" -> 'usage' ->> 'outputTokens')::float8,
    ("state" -> 'usage' ->> 'costUsd')::float8
FROM "zeus_runs"
WHERE ("state" ->> 'agentCalls')::int > 0 AND "state" -> 'settings' ->> 'agent' <> 'starter';
