openapi: 3.0.3
info:
  title: Choreogate gateway
  version: "1"
  description: Knows what is live in each environment, and admits or blocks changes to it.
security:
  - token: []
paths:
  /health:
    get:
      summary: Whether the gateway and its database are up
      security: []
      responses:
        "200": {description: Up}
        "503": {description: The database is down or the disk is full}
  /metrics:
    get:
      summary: Metrics in the Prometheus text format (admin, observer)
      responses:
        "200": {description: The metrics, content: {text/plain: {schema: {type: string}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/openapi.yaml:
    get:
      summary: This description
      responses:
        "200": {description: The description}
        default: {$ref: "#/components/responses/Error"}
  /api/environments:
    get:
      summary: The environments that the token may use
      responses:
        "200":
          description: By name
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Environment"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}:
    parameters: [{$ref: "#/components/parameters/environment"}]
    put:
      summary: Set the mode (admin)
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [mode], properties: {mode: {$ref: "#/components/schemas/Mode"}}}
      responses:
        "200": {description: Set, content: {application/json: {schema: {$ref: "#/components/schemas/Environment"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/deployments:
    parameters: [{$ref: "#/components/parameters/environment"}]
    get:
      summary: The live deployments, by name
      responses:
        "200": {$ref: "#/components/responses/Versions"}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/deployments/{name}:
    parameters: [{$ref: "#/components/parameters/environment"}, {$ref: "#/components/parameters/name"}]
    get:
      summary: The live version
      responses:
        "200": {description: The version, content: {application/json: {schema: {$ref: "#/components/schemas/Version"}}}}
        default: {$ref: "#/components/responses/Error"}
    put:
      summary: Judge an archive with its live partners, and make it the next version (deployer)
      description: The environment is made on first use.
      parameters: [{$ref: "#/components/parameters/dryRun"}, {$ref: "#/components/parameters/override"}]
      requestBody:
        required: true
        content: {application/zip: {schema: {type: string, format: binary}}}
      responses:
        "200": {$ref: "#/components/responses/WouldBeAdmitted"}
        "201": {$ref: "#/components/responses/Admitted"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Retire a deployment, unless that breaks its callers (deployer)
      parameters: [{$ref: "#/components/parameters/dryRun"}, {$ref: "#/components/parameters/override"}]
      responses:
        "200": {$ref: "#/components/responses/Admitted"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/deployments/{name}/versions:
    parameters: [{$ref: "#/components/parameters/environment"}, {$ref: "#/components/parameters/name"}]
    get:
      summary: Every admitted version, the newest first
      responses:
        "200": {$ref: "#/components/responses/Versions"}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/deployments/{name}/versions/{version}/archive:
    parameters:
      - $ref: "#/components/parameters/environment"
      - $ref: "#/components/parameters/name"
      - $ref: "#/components/parameters/version"
    get:
      summary: The archive, as it was uploaded
      responses:
        "200": {description: The archive, content: {application/zip: {schema: {type: string, format: binary}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/deployments/{name}/versions/{version}/rollback:
    parameters:
      - $ref: "#/components/parameters/environment"
      - $ref: "#/components/parameters/name"
      - $ref: "#/components/parameters/version"
    post:
      summary: Judge this version's archive with today's partners, and make it the next version (deployer)
      parameters: [{$ref: "#/components/parameters/dryRun"}, {$ref: "#/components/parameters/override"}]
      responses:
        "200": {$ref: "#/components/responses/WouldBeAdmitted"}
        "201": {$ref: "#/components/responses/Admitted"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/deployments/{name}/versions/{version}/instances:
    parameters:
      - $ref: "#/components/parameters/environment"
      - $ref: "#/components/parameters/name"
      - $ref: "#/components/parameters/version"
    put:
      summary: Say how many instances of this version the engine runs (deployer)
      description: While there are any, changes must suit this version too, even after it was replaced or retired.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [running], properties: {running: {type: integer, minimum: 0}}}
      responses:
        "204": {description: Noted}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/releases:
    parameters: [{$ref: "#/components/parameters/environment"}]
    post:
      summary: Judge several changes together, and admit all or none (deployer)
      parameters: [{$ref: "#/components/parameters/dryRun"}, {$ref: "#/components/parameters/override"}]
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              description: Each archive is a file in a field that has the deployment's name.
              properties:
                retire: {type: array, items: {type: string}}
                rollback: {type: array, items: {type: string, example: "shop:4"}}
              additionalProperties: {type: string, format: binary}
      responses:
        "200": {$ref: "#/components/responses/WouldBeAdmitted"}
        "201": {$ref: "#/components/responses/Admitted"}
        "409": {$ref: "#/components/responses/Refused"}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/decisions:
    parameters: [{$ref: "#/components/parameters/environment"}]
    get:
      summary: Every change that was judged, admitted or not, the newest first
      parameters:
        - {name: deployment, in: query, description: Only those about this one, schema: {type: string}}
        - $ref: "#/components/parameters/before"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: One page
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: integer}
                    time: {type: string, format: date-time}
                    actor: {type: string}
                    summary: {type: string}
                    verdict: {$ref: "#/components/schemas/Verdict"}
                    admission: {$ref: "#/components/schemas/Admission"}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/decisions/{decision}:
    parameters:
      - $ref: "#/components/parameters/environment"
      - {name: decision, in: path, required: true, schema: {type: integer}}
    get:
      summary: One decision, as it was answered
      responses:
        "200": {description: The decision, content: {application/json: {schema: {$ref: "#/components/schemas/Decision"}}, text/plain: {}}}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/matrix:
    parameters: [{$ref: "#/components/parameters/environment"}]
    get:
      summary: Which live process calls which, and how the two fared when they were last checked together
      responses:
        "200":
          description: One entry for each pair
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    callerDeployment: {type: string}
                    caller: {type: string}
                    providerDeployment: {type: string}
                    provider: {type: string}
                    verdict: {$ref: "#/components/schemas/Verdict"}
                    decision: {type: integer}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/violations:
    parameters: [{$ref: "#/components/parameters/environment"}]
    get:
      summary: What the monitoring proxy found, the newest first
      parameters: [{$ref: "#/components/parameters/before"}, {$ref: "#/components/parameters/limit"}]
      responses:
        "200":
          description: One page
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: integer}
                    time: {type: string, format: date-time}
                    rule: {type: string}
                    severity: {type: string}
                    message: {type: string}
                    service: {type: string}
                    operation: {type: string}
                    conversation: {type: string}
                    blame: {type: string}
                    trace: {$ref: "#/components/schemas/Trace"}
                    expected: {$ref: "#/components/schemas/Trace"}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/deliveries:
    parameters: [{$ref: "#/components/parameters/environment"}]
    get:
      summary: What is still to be handed on or posted, the newest first
      parameters: [{$ref: "#/components/parameters/before"}, {$ref: "#/components/parameters/limit"}]
      responses:
        "200":
          description: One page
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: integer}
                    channel: {type: string}
                    environment: {type: string}
                    name: {type: string}
                    digest: {type: string}
                    time: {type: string, format: date-time}
                    attempts: {type: integer}
                    error: {type: string}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/waivers:
    parameters: [{$ref: "#/components/parameters/environment"}]
    get:
      summary: The waivers, expired ones too
      responses:
        "200":
          description: The oldest first
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Waiver"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Waive one finding, or all of a rule, for a time (admin)
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Waiver"}}}
      responses:
        "201": {description: Added, content: {application/json: {schema: {$ref: "#/components/schemas/Waiver"}}}}
        default: {$ref: "#/components/responses/Error"}
  /api/environments/{environment}/waivers/{waiver}:
    parameters:
      - $ref: "#/components/parameters/environment"
      - {name: waiver, in: path, required: true, schema: {type: integer}}
    delete:
      summary: Withdraw a waiver (admin)
      responses:
        "204": {description: Withdrawn}
        default: {$ref: "#/components/responses/Error"}
  /api/tokens:
    get:
      summary: Whom there are tokens for (admin)
      responses:
        "200":
          description: By name
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Token"}}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Issue a token (admin)
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Token"}}}
      responses:
        "201":
          description: The only answer that ever holds the token
          content: {application/json: {schema: {$ref: "#/components/schemas/Token"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/tokens/{token}:
    parameters: [{name: token, in: path, required: true, description: The token's name, schema: {type: string}}]
    delete:
      summary: Revoke a token, and end its logins (admin)
      responses:
        "204": {description: Revoked}
        default: {$ref: "#/components/responses/Error"}
  /api/audit:
    get:
      summary: The audit log, the newest first (admin)
      parameters: [{$ref: "#/components/parameters/before"}, {$ref: "#/components/parameters/limit"}]
      responses:
        "200":
          description: One page
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    id: {type: integer}
                    time: {type: string, format: date-time}
                    actor: {type: string}
                    environment: {type: string}
                    action: {type: string}
                    detail: {type: string}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    environment: {name: environment, in: path, required: true, schema: {$ref: "#/components/schemas/Name"}}
    name: {name: name, in: path, required: true, schema: {$ref: "#/components/schemas/Name"}}
    version: {name: version, in: path, required: true, schema: {type: integer, minimum: 1}}
    dryRun: {name: dry-run, in: query, description: Judge it and change nothing, schema: {type: boolean}}
    override: {name: override, in: query, description: The reason to admit it whatever the verdict (admin), schema: {type: string}}
    before: {name: before, in: query, description: Only entries with a lower id, schema: {type: integer}}
    limit: {name: limit, in: query, schema: {type: integer, default: 100, maximum: 1000}}
  responses:
    Admitted:
      description: Admitted. With Accept text/plain, the body is the report for people.
      content: {application/json: {schema: {$ref: "#/components/schemas/Decision"}}, text/plain: {}}
    WouldBeAdmitted:
      description: A dry run that would be admitted
      content: {application/json: {schema: {$ref: "#/components/schemas/Decision"}}, text/plain: {}}
    Refused:
      description: Blocked or inconclusive. What was live stays so.
      content: {application/json: {schema: {$ref: "#/components/schemas/Decision"}}, text/plain: {}}
    Versions:
      description: The versions
      content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Version"}}}}
    Error:
      description: 400 unusable, 401 no valid token, 403 not allowed, 404 missing, 408 the body stopped coming, 413 too large, 503 too many checks waiting, a full disk or a lost database
      content:
        application/json:
          schema: {type: object, properties: {verdict: {type: string, enum: [error]}, error: {type: string}}}
  schemas:
    Name: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$"}
    Mode: {type: string, enum: [enforce, annotate-only]}
    Verdict: {type: string, enum: [pass, annotate, inconclusive, block]}
    Admission: {type: string, enum: [clear, waived, annotate-only, override, refused]}
    Environment:
      type: object
      properties:
        name: {$ref: "#/components/schemas/Name"}
        mode: {$ref: "#/components/schemas/Mode"}
        deployments: {type: integer}
    Version:
      type: object
      properties:
        name: {$ref: "#/components/schemas/Name"}
        version: {type: integer}
        verdict: {$ref: "#/components/schemas/Verdict"}
        admission: {$ref: "#/components/schemas/Admission"}
        state: {type: string, enum: [live, superseded, retired]}
        instances: {type: integer, description: How many the engine was said to run}
        conversations: {type: integer, description: How many open ones the proxy sees it in}
        digest: {type: string, description: SHA-256 of the archive}
        decision: {type: integer}
        time: {type: string, format: date-time}
        actor: {type: string}
    Decision:
      type: object
      description: A result as the check command prints it, with more fields. One change's fields also stand at the top.
      properties:
        verdict: {$ref: "#/components/schemas/Verdict"}
        admitted: {type: boolean}
        admission: {$ref: "#/components/schemas/Admission"}
        dryRun: {type: boolean}
        decision: {type: integer}
        environment: {type: string}
        summary: {type: string}
        actor: {type: string}
        time: {type: string, format: date-time}
        override: {type: string}
        changes:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              action: {type: string, enum: [deploy, rollback, retire]}
              version: {type: integer}
              digest: {type: string}
        partners:
          type: array
          items: {type: object, properties: {name: {type: string}, version: {type: integer}}}
        findings: {$ref: "#/components/schemas/Findings"}
        waived: {$ref: "#/components/schemas/Findings"}
        inherited: {$ref: "#/components/schemas/Findings"}
        unfinished: {type: array, items: {type: string}}
        stats: {type: object, additionalProperties: {type: integer}}
    Findings:
      type: array
      items:
        type: object
        properties:
          rule: {type: string}
          severity: {type: string, enum: [error, warning, note]}
          message: {type: string}
          file: {type: string}
          line: {type: integer}
          fingerprint: {type: string}
          parties: {type: array, items: {type: string}}
          assumes: {type: array, items: {type: string}}
          trace: {$ref: "#/components/schemas/Trace"}
          waiver: {$ref: "#/components/schemas/Waiver"}
    Trace:
      type: array
      items:
        type: object
        properties: {from: {type: string}, to: {type: string}, operation: {type: string}, kind: {type: string}}
    Waiver:
      type: object
      description: Needs a fingerprint, a rule or both.
      required: [owner, reason, expires]
      properties:
        id: {type: integer, readOnly: true}
        fingerprint: {type: string}
        rule: {type: string}
        owner: {type: string}
        reason: {type: string}
        expires: {type: string, format: date, description: The last day on which it holds in UTC}
    Token:
      type: object
      required: [name, role]
      properties:
        name: {$ref: "#/components/schemas/Name"}
        role: {type: string, enum: [admin, deployer, observer, partner]}
        environments: {type: array, items: {$ref: "#/components/schemas/Name"}, description: For every role but admin}
        party: {type: string, description: For a partner}
        token: {type: string, readOnly: true}
