resource "terraform_data" "a" {
  count = 1
}
data "terraform_remote_state" "d" {
  backend    = "local"
  config     = { path = "remote.json" }
  depends_on = [terraform_data.a]
}
resource "terraform_data" "b" {
  count = data.terraform_remote_state.d.outputs.n
}
