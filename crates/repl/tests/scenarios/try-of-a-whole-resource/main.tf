resource "terraform_data" "acl" {
  count = 1
}

resource "terraform_data" "logging" {
  count = try(terraform_data.acl[0], null) == null ? 0 : 1
}
