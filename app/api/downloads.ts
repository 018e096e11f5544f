import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { say, word } from '../../lib/core/messages/index.ts';
import { LANGUAGES } from '../../lib/core/messages/message.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import { REPORT_FILE } from '../../lib/core/rules/paths.ts';
import { isOver } from '../../lib/core/rules/state/statuses.ts';
import { reportOf } from '../../lib/kinds/index.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { projectZip, reportPage } from '../../lib/service/runs/downloads.ts';
import { findArtifact } from '../../lib/service/store/artifacts.ts';
import { getRun } from '../../lib/service/store/read-runs.ts';
import { byId, idSchema, problems } from '../../lib/shared/api/shapes.ts';

/** Nothing that a run has made runs as a page on the dashboard's origin. */
const inert = (type: string) => ({ 'content-type': type, 'content-security-policy': 'sandbox' });
const attachment = (type: string, name: string) => ({
  ...inert(type),
  'content-disposition': `attachment; filename="${name}"`,
});

const query = z.object({ language: z.enum(LANGUAGES).optional().describe("Of a report. By default the run's own.") });

const download = <Path extends string>(path: Path, summary: string) =>
  createRoute({
    method: 'get',
    path,
    summary,
    request: { params: byId, query },
    responses: { 200: { description: 'The file.' }, ...problems },
  });

/** The files that a run leaves behind. */
export function downloadRoutes(api: OpenAPIHono, { db }: Engine): void {
  async function endedRun(id: string) {
    const { run } = await getRun(db, id);
    if (!isOver(run)) throw new Problem(409, 'no_report_yet', say.server.noReportYet({ status: word(run.status) }));
    return run;
  }

  api.openapi(download('/runs/{id}/report', 'Download the report of a run that has ended.'), async (c) =>
    c.body(
      reportOf(await endedRun(c.req.valid('param').id), c.req.valid('query')),
      200,
      attachment('text/markdown; charset=utf-8', REPORT_FILE),
    ),
  );

  api.openapi(
    download('/runs/{id}/report.html', 'Download that report as one HTML file with its pictures.'),
    async (c) => {
      const page = await reportPage(db, await endedRun(c.req.valid('param').id), c.req.valid('query').language);
      return c.body(page, 200, attachment('text/html; charset=utf-8', 'zeus-report.html'));
    },
  );

  api.openapi(download('/runs/{id}/project.zip', "Download the files on the run's branch."), async (c) => {
    const { run } = await getRun(db, c.req.valid('param').id);
    const name = /^\w[\w.-]*$/.test(run.name) ? run.name : 'project';
    return c.body(await projectZip(run, name), 200, attachment('application/zip', `${name}.zip`));
  });

  api.openapi(
    createRoute({
      method: 'get',
      path: '/runs/{id}/artifacts/{name}',
      summary: "Read an artifact, such as a scenario's screenshot or trace.",
      request: { params: byId.extend({ name: idSchema }) },
      responses: { 200: { description: 'The file.' }, ...problems },
    }),
    async (c) => {
      const { id, name } = c.req.valid('param');
      const artifact = await findArtifact(db, id, name);
      if (!artifact) throw new Problem(404, 'no_such_artifact', say.server.noArtifact({ id, name }));
      return c.body(artifact.bytes, 200, inert(artifact.mediaType));
    },
  );
}
