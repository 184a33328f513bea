data "terraform_remote_state" "d" {
  backend = "local"
  config  = { path = "remote.json" }
}
resource "terraform_data" "a" {
  count = data.terraform_remote_state.d.outputs.n
}
