resource "terraform_data" "r" {}
data "terraform_remote_state" "e" {
  backend    = "local"
  config     = { path = "remote.json" }
  depends_on = [terraform_data.r]
}
data "terraform_remote_state" "d" {
  backend    = "local"
  config     = { path = "remote.json" }
  depends_on = [data.terraform_remote_state.e]
}
resource "terraform_data" "a" {
  count = data.terraform_remote_state.d.outputs.n
}
