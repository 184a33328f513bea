resource "terraform_data" "secret" {
  input = "{\"key\":\"k\"}"
}

resource "terraform_data" "host" {
  count = jsondecode(terraform_data.secret.output).key != null ? 1 : 0
}
