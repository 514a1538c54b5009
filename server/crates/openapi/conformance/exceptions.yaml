# Requests that a validator refuses although they are right. An entry that is no longer needed fails
# the check, and so does a refusal that lacks the text in `error`.
resend.yaml:
  - actions: [contacts_create-import_43e289]
    error: "is not of type 'string'"
    cause: >
      The document is OpenAPI 3.1 but marks its upload as 3.0 does, with `type: string` and
      `format: binary`. For 3.1, openapi-core reads a file part as bytes and then refuses them as no string.
