const DATA_FORMATS = ["json", "yml", "yaml", "toml", "ini", "txt", "xml", "properties"];

/** Names, at any depth, that no investigator may read or read below. Only `*`, since Claude Code must read them too. */
export const SECRET_FILES = [
  ...[".env*", "*.env", ".dev.vars*", ".git", ".git-credentials"],
  ...["*.pem", "*.key", "*.p8", "*.p12", "*.pfx", "*.jks", "*.keystore", "*.ppk", "*.kdbx", "*.gpg"],
  ...["id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", ".ssh", ".gnupg", ".aws", ".azure", ".kube", "kubeconfig"],
  ...[".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", ".my.cnf", ".htpasswd", ".dockercfg", ".vault-token"],
  ...["*.tfstate", "*.tfstate.*", "*.tfvars", "service-account*.json", "client_secret*.json", "auth.json"],
  ...[".mcp.json", "settings.local.json", "credentials", ".secrets"],
  ...DATA_FORMATS.flatMap((format) => [`*credentials.${format}`, `*secrets.${format}`, `*secret.${format}`]),
];
