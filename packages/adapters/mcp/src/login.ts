/** The authorization code flow, with PKCE and a redirect to this machine. Nothing is saved unless it succeeds. */
import {
  auth,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type StoredOAuthClientInformation
} from "@modelcontextprotocol/client"
import { clip } from "@mortise/core"
import { Deferred, Effect, Exit } from "effect"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { McpFailure, type RemoteEndpoint } from "./Endpoint.ts"
import { sentence } from "./explain.ts"
import { withSizeLimit } from "./limits.ts"
import { SILENT } from "./oauth.ts"

const WAIT_MINUTES = 5

const attempt = <A>(operation: (signal: AbortSignal) => Promise<A>) =>
  Effect.tryPromise({
    try: operation,
    catch(error) {
      const message = sentence(error instanceof TypeError ? error.cause ?? error : error)
      const hint = /dynamic client registration/i.test(message)
        ? " Register a client with it, and set oauth.clientId."
        : ""
      return new McpFailure({ message: message + hint })
    }
  })

/** `visit` is given the page on which the user agrees. */
export const logIn = Effect.fnUntraced(
  function*(server: RemoteEndpoint, visit: (page: URL) => void) {
    const endpoint = withSizeLimit(server)
    const { fetch, login, oauth: { callbackPort, clientId, clientSecret, scope }, url } = endpoint
    yield* login.read
    const state = randomUUID()
    const { answer, port } = yield* listen(callbackPort ?? 0, state)
    const redirectUrl = `http://${callbackPort === undefined ? "127.0.0.1" : "localhost"}:${port}/callback`

    let client: StoredOAuthClientInformation | undefined = clientId === undefined
      ? undefined
      : { client_id: clientId, ...(clientSecret !== undefined && { client_secret: clientSecret }) }
    let verifier = ""
    let discovered: OAuthDiscoveryState | undefined
    const provider: OAuthClientProvider = {
      sdkLogger: SILENT,
      redirectUrl,
      clientMetadata: {
        client_name: "Mortise",
        redirect_uris: [redirectUrl],
        grant_types: ["authorization_code", "refresh_token"],
        response_types: ["code"],
        token_endpoint_auth_method: "none"
      },
      state: () => state,
      clientInformation: () => client,
      saveClientInformation: (given) => void (client = given),
      codeVerifier: () => verifier,
      saveCodeVerifier: (given) => void (verifier = given),
      discoveryState: () => discovered,
      saveDiscoveryState: (given) => void (discovered = given),
      tokens: () => undefined,
      saveTokens: (tokens) => client && Effect.runPromise(login.write({ client, tokens })),
      redirectToAuthorization(page) {
        if (!/^https?:$/.test(page.protocol)) throw new Error("Its login page is not a web address")
        visit(page)
      }
    }

    const { resourceMetadataUrl, scope: asked } = yield* challenge(endpoint)
    const wanted = scope ?? asked
    const options = {
      serverUrl: url,
      fetchFn: fetch,
      ...(resourceMetadataUrl && { resourceMetadataUrl }),
      ...(wanted && { scope: wanted })
    }
    yield* attempt(() => auth(provider, options))
    const reply = yield* Deferred.await(answer)
    const [authorizationCode, iss] = [reply.get("code"), reply.get("iss")]
    if (!authorizationCode) {
      const why = clip(reply.get("error_description") ?? reply.get("error") ?? "no code came back", 200)
      return yield* new McpFailure({ message: `The login was refused: ${sentence(why)}` })
    }
    yield* attempt(() => auth(provider, { ...options, authorizationCode, ...(iss !== null && { iss }) }))
  },
  Effect.scoped,
  Effect.timeoutOrElse({
    duration: `${WAIT_MINUTES} minutes`,
    orElse: () => new McpFailure({ message: `The login was not finished within ${WAIT_MINUTES} minutes.` })
  })
)

/** A refusal says where the server's metadata is and which scopes it wants. Without one, both have defaults. */
const challenge = ({ fetch, headers, type, url }: RemoteEndpoint) =>
  attempt(async (signal) => {
    const response = await fetch(url, {
      signal,
      redirect: "manual",
      headers: {
        ...Object.fromEntries(headers),
        accept: "application/json, text/event-stream",
        "content-type": "application/json"
      },
      ...(type === "http" && { method: "POST", body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" }) })
    })
    await response.body?.cancel()
    return extractWWWAuthenticateParams(response)
  })

const listen = Effect.fnUntraced(function*(port: number, state: string) {
  const answer = Deferred.makeUnsafe<URLSearchParams>()
  const server = createServer((request, response) => {
    const query = new URLSearchParams(request.url?.match(/^\/callback\?(.*)/)?.[1])
    // Any page in the browser can send a request here. Only the one that was asked for knows the state.
    const isOurs = query.get("state") === state
    response.writeHead(isOurs ? 200 : 400, { "content-type": "text/plain; charset=utf-8", connection: "close" })
    response.end(
      isOurs ? "You can close this page, and go back to Mortise." : "This is not the login that Mortise began.",
      () => {
        if (isOurs) Deferred.doneUnsafe(answer, Exit.succeed(query))
      }
    )
  })
  yield* Effect.addFinalizer(() => Effect.sync(() => server.close().closeAllConnections()))
  yield* attempt(() => once(server.listen(port, "127.0.0.1"), "listening"))
  return { answer, port: (server.address() as AddressInfo).port }
})
