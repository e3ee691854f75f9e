// A real OpenID provider on loopback. Each request is served by the scene that the test has written to the folder.
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';

const [library, folder] = process.argv.slice(2);
const { default: Provider } = await import(pathToFileURL(library));
const read = (name) => JSON.parse(readFileSync(`${folder}/${name}.json`));

const server = createServer();
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
const issuer = `http://127.0.0.1:${server.address().port}`;

const provider = new Provider(issuer, {
  ...read('configuration'),
  conformIdTokenClaims: false,
  pkce: { required: () => true },
  features: { devInteractions: { enabled: false } },
  findAccount: (ctx, sub) => ({ accountId: sub, claims: (use) => ({ sub, ...read('scene')[use] }) }),
});

// Notes each request, and alters the answers that the scene wants altered.
provider.use(async (ctx, next) => {
  await next();
  const request = { path: ctx.path, form: ctx.oidc?.body ?? {}, authorization: ctx.get('Authorization') };
  appendFileSync(`${folder}/requests`, `${JSON.stringify(request)}\n`);
  const change = read('scene').changes[ctx.path];
  if (change) {
    ctx.body = { ...ctx.body, ...change.body };
    ctx.status = change.status;
    ctx.set(change.headers);
  }
});

// Stands in for the person who types their password and consents.
async function letIn(request, response) {
  const { params } = await provider.interactionDetails(request, response);
  const { accountId } = read('scene');
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  await provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId: await grant.save() } });
}

const serve = provider.callback();
server.on('request', (request, response) => (request.url.startsWith('/interaction/') ? letIn : serve)(request, response));
console.log(issuer);
